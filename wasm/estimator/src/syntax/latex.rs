//! LaTeX, as it is pasted from a paper, to the plain language.

use crate::error::{Error, ErrorKind, Span};

/// Plain text, and the commands that mean it.
const SYMBOLS: [(&str, &str); 15] = [
    (" ", "left right big Big bigl bigr Bigl Bigr quad qquad displaystyle , ; : ! ( ) [ ]"),
    ("*", "cdot times ast"),
    ("/", "div"),
    ("…", "ldots cdots dots"),
    ("∧", "land wedge"),
    ("∈", "in"),
    ("<=", "le leq"),
    (">=", "ge geq"),
    ("!=", "ne neq"),
    (" ceil(", "lceil"),
    (" floor(", "lfloor"),
    (")", "rceil rfloor"),
    ("_", "_"),
    ("{", "{"),
    ("}", "}"),
];
const FONTS: &str = "mathsf mathrm mathit mathbf mathtt mathbb mathcal operatorname text textsf textrm texttt textsc";
const NAMES: &str = "min max ell alpha beta gamma delta kappa lambda mu nu rho sigma tau omega";

#[derive(Default)]
pub struct Plain {
    pub text: String,
    /// For each byte, what it was made from.
    origins: Vec<Span>,
    end: usize,
}

impl Plain {
    pub fn origin(&self, Span { start, end }: Span) -> Span {
        match self.origins.get(start) {
            Some(first) => first.to(self.origins[end.max(start + 1) - 1]),
            None => Span { start: self.end, end: self.end },
        }
    }
}

/// What a `}` ends.
#[derive(Clone, Copy, PartialEq)]
enum Group {
    Block,
    Font,
    Subscript,
    Argument,
    Numerator,
    Denominator,
}

struct Reader<'a> {
    source: &'a str,
    rest: &'a str,
    open: Vec<Group>,
    plain: Plain,
}

pub fn plain(source: &str) -> Result<Plain, Error> {
    let plain = Plain { end: source.len(), ..Plain::default() };
    let mut reader = Reader { source, rest: source, open: Vec::new(), plain };
    while let Some(next) = reader.rest.chars().next() {
        reader.step(next)?;
    }
    Ok(reader.plain)
}

fn is_among(words: &str, word: &str) -> bool {
    words.split(' ').any(|known| known == word)
}

fn line_of(text: &str) -> &str {
    text.split(['\n', '\r']).next().unwrap_or_default()
}

/// `_{G_1}` is part of a name. `_{n+1}` is not, and stays as it is, to be refused.
fn is_subscript(text: &str) -> bool {
    let mut depth = 0;
    for c in text.chars().skip(1) {
        depth += i32::from(c == '{') - i32::from(c == '}');
        if depth == 0 || !(c.is_alphanumeric() || "_\\{}".contains(c)) {
            break;
        }
    }
    text.starts_with("_{") && depth == 0
}

impl<'a> Reader<'a> {
    fn position(&self) -> usize {
        self.source.len() - self.rest.len()
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    fn skip(&mut self, prefix: &str) -> bool {
        let found = self.rest.trim_start_matches(' ').strip_prefix(prefix);
        self.rest = found.unwrap_or(self.rest);
        found.is_some()
    }

    /// Writes `text` for all that was read since `start`.
    fn write(&mut self, text: &str, start: usize) {
        let origin = Span { start, end: self.position() };
        self.plain.text.push_str(text);
        self.plain.origins.resize(self.plain.text.len(), origin);
    }

    fn copy(&mut self, length: usize) {
        let start = self.position();
        let text = self.take(length);
        self.plain.text.push_str(text);
        self.plain
            .origins
            .extend((start..start + length).map(|at| Span { start: at, end: at + 1 }));
    }

    fn step(&mut self, next: char) -> Result<(), Error> {
        let start = self.position();
        match next {
            '#' => self.copy(line_of(self.rest).len()),
            '/' if self.rest.starts_with("//") => self.copy(line_of(self.rest).len()),
            '"' => self.copy(line_of(self.rest)[1..].find('"').map_or(1, |end| end + 2)),
            '\\' => return self.command(),
            '$' if self.is_delimiter() => {
                self.take(1);
                self.write(" ", start);
            }
            '_' if is_subscript(self.rest) => {
                self.take(2);
                self.open.push(Group::Subscript);
                self.write("_", start);
            }
            '{' => {
                self.open.push(Group::Block);
                self.copy(1);
            }
            '}' => return self.close(),
            _ => self.copy(next.len_utf8()),
        }
        Ok(())
    }

    /// Dollar signs enclose mathematics where the last of several ends the line, as no price does.
    fn is_delimiter(&self) -> bool {
        let before = self.source[..self.position()].rsplit(['\n', '\r']).next().unwrap_or_default();
        let code = line_of(self.rest).split('#').next().unwrap_or_default();
        let after = code.split("//").next().unwrap_or_default().trim_end();
        after.ends_with('$') && (after.len() > 1 || before.contains('$'))
    }

    fn close(&mut self) -> Result<(), Error> {
        let start = self.position();
        self.take(1);
        let text = match self.open.pop() {
            Some(Group::Block) | None => "}",
            Some(Group::Font | Group::Subscript) if self.rest.starts_with(char::is_alphabetic) => {
                self.gap()
            }
            Some(Group::Font | Group::Subscript) => "",
            Some(Group::Argument) => ")",
            Some(Group::Numerator) => return self.group(Group::Denominator, ")/(", start),
            Some(Group::Denominator) => "))",
        };
        self.write(text, start);
        Ok(())
    }

    /// What parts a name from the one before, unless it goes on with that.
    fn gap(&self) -> &'static str {
        let goes_on = self.open.contains(&Group::Subscript) || self.plain.text.ends_with('_');
        if goes_on { "" } else { " " }
    }

    fn refusal(&self, advice: &'static str, start: usize) -> Error {
        let span = Span { start, end: self.position() };
        ErrorKind::Latex(span.text(self.source).into(), advice).at(span)
    }

    fn group(&mut self, group: Group, opening: &str, start: usize) -> Result<(), Error> {
        if !self.skip("{") {
            return Err(self.refusal("each of its arguments in braces", start));
        }
        self.open.push(group);
        self.write(opening, start);
        Ok(())
    }

    /// As in `\sqrt{n}`, `\log(n)` and `\log 2n`.
    fn function(&mut self, name: &str, start: usize) -> Result<(), Error> {
        self.write(name, start);
        self.skip("");
        if self.rest.starts_with('{') {
            return self.group(Group::Argument, "(", start);
        }
        let is_in_word = |c: char| c.is_alphanumeric() || c == '.';
        let length = self.rest.len() - self.rest.trim_start_matches(is_in_word).len();
        let is_bracketed = ["(", "\\left(", "\\big"].iter().any(|open| self.rest.starts_with(open));
        if length > 0 && !self.rest[length..].starts_with(['^', '_', '(', '/']) {
            self.write("(", start);
            self.copy(length);
            self.write(")", start);
        } else if !is_bracketed {
            return Err(
                self.refusal("its argument in brackets, as in log2(n^2) or log2(n)^2", start)
            );
        }
        Ok(())
    }

    fn command(&mut self) -> Result<(), Error> {
        let start = self.position();
        self.take(1);
        let letters = self.rest.bytes().take_while(u8::is_ascii_alphabetic).count();
        let sign = self.rest.chars().next().map_or(0, char::len_utf8);
        let name = self.take(if letters > 0 { letters } else { sign });
        match name {
            " " => self.write(" ", start),
            "\\" => self.write("\n", start),
            "frac" | "dfrac" | "tfrac" => {
                // After a name, a bracket would be read as its argument.
                let follows_name =
                    self.plain.text.trim_end_matches(' ').ends_with(char::is_alphanumeric);
                return self.group(
                    Group::Numerator,
                    if follows_name { "*((" } else { "((" },
                    start,
                );
            }
            "sqrt" if !self.rest.starts_with('[') => return self.function(" sqrt", start),
            "log" if self.skip("_2") || self.skip("_{2}") => return self.function(" log2", start),
            "log" => return self.function(" log", start),
            "sum" => return Err(self.refusal("sum(i, 1, k, term)", start)),
            _ if is_among(FONTS, name) => return self.group(Group::Font, self.gap(), start),
            _ if is_among(NAMES, name) => self.write(&[self.gap(), name].concat(), start),
            _ => match SYMBOLS.iter().find(|(_, names)| is_among(names, name)) {
                Some((text, _)) => self.write(text, start),
                None => return Err(self.refusal("the plain form, as in 2*msm_G1(n)", start)),
            },
        }
        Ok(())
    }
}
