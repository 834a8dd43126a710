//! The names of operations and variables. Their LaTeX needs no package.

/// The names that papers use, which formulas can use too.
const SHORT_NAMES: [(&str, &str); 3] = [("msm_G1", "MSM"), ("msm_G2", "MSM_G2"), ("fft", "FFT")];

/// The letters that LaTeX has a command for, and those commands.
const LETTERS: &str = "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩℓ";
const COMMANDS: &str = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau upsilon phi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega ell";

pub fn operation(id: &str, is_latex: bool) -> String {
    let name = SHORT_NAMES.iter().find(|(long, _)| *long == id).map_or(id, |(_, short)| short);
    match name.rsplit_once("_G") {
        _ if !is_latex => name.into(),
        Some((stem, group @ ("1" | "2" | "t"))) => {
            format!("\\mathsf{{{}}}_{{G_{}}}", escaped(stem), group.to_uppercase())
        }
        _ => format!("\\mathsf{{{}}}", escaped(name)),
    }
}

/// `x_1` has a subscript, but `public_inputs` is one word.
pub fn variable(name: &str, is_latex: bool) -> String {
    if !is_latex {
        return name.into();
    }
    let bare = name.trim_end_matches('\'');
    let is_letter =
        |word: &str| word.chars().count() == 1 || COMMANDS.split(' ').any(|known| known == word);
    let word = |word: &str| match word {
        _ if word.bytes().all(|byte| byte.is_ascii_digit()) => word.into(),
        _ if !is_letter(word) => format!("\\mathit{{{}}}", escaped(word)),
        _ if word.is_ascii() && word.len() > 1 => format!("{{\\{word}}}"),
        _ => escaped(word),
    };
    let written = match bare.split_once('_') {
        Some((stem, index)) if is_letter(stem) && !index.is_empty() => {
            format!("{}_{{{}}}", word(stem), word(index))
        }
        _ => word(bare),
    };
    // The braces let an exponent follow the primes.
    if bare == name { written } else { format!("{{{written}{}}}", &name[bare.len()..]) }
}

/// For math mode. pdfLaTeX has no glyph for most letters beyond ASCII, so those go by their code.
pub fn escaped(name: &str) -> String {
    let letter =
        |c: char| match LETTERS.chars().zip(COMMANDS.split(' ')).find(|(known, _)| *known == c) {
            Some((_, command)) => format!("{{\\{command}}}"),
            None if c == '_' => "\\_".into(),
            None if c == '-' => "\\textrm{-}".into(),
            None if c == ' ' => "\\ ".into(),
            None if c.is_ascii_alphanumeric() || "'.@/()+".contains(c) => c.into(),
            None => format!("\\textrm{{U+{:04X}}}", u32::from(c)),
        };
    name.chars().map(letter).collect()
}

/// An id, for text mode. In math mode, the page's typesetter drops digits from a word such as `bn254`.
pub fn as_text(id: &str) -> String {
    let letter = |c: char| {
        if c.is_ascii() { escaped(&c.to_string()) } else { format!("U+{:04X}", u32::from(c)) }
    };
    id.chars().map(letter).collect::<String>().replace("\\textrm{-}", "-")
}

/// Words that have none of LaTeX's special characters.
pub fn words(text: &str, is_latex: bool) -> String {
    if is_latex { format!("\\textrm{{{text}}}") } else { text.into() }
}
