//! Why a formula has no value.

use std::rc::Rc;

use zkgauge_schema::message::{self, Refusal, RefusalKind};

/// A limit, and what it counts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limit(pub usize, pub &'static str);

/// A stretch of source text, in bytes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub fn to(self, last: Span) -> Span {
        Span { start: self.start, end: last.end }
    }

    pub fn text(self, source: &str) -> &str {
        source.get(self.start..self.end).unwrap_or_default()
    }

    /// The same stretch, as JavaScript counts.
    pub fn in_utf16(self, source: &str) -> message::Span {
        let position = |byte: usize| source.get(..byte).unwrap_or(source).encode_utf16().count();
        message::Span { start: position(self.start), end: position(self.end) }
    }
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ErrorKind {
    #[error("The formula has nothing to price. Try 2*msm_G1(2^20) + fft(2^21).")]
    Empty,
    #[error("This is past the limit of {} {}.", .0.0, .0.1)]
    Limit(Limit),

    #[error("`{0}` cannot be used in a formula.")]
    Character(char),
    #[error("LaTeX's `{0}` is not read. Write {1}.")]
    Latex(String, &'static str),
    #[error("Expected {expected}, but {found}.")]
    Expected { expected: &'static str, found: String },
    #[error("This `{0}` is never closed. Add the closing bracket.")]
    Unclosed(&'static str),
    #[error(
        "The commas in `{0}` would separate arguments. Write one number with no commas and a `.` for any decimals, or put a space after each comma."
    )]
    Commas(String),
    #[error(
        "Two numbers stand side by side. Write one number without spaces, or put `*` between them."
    )]
    AdjacentNumbers,
    #[error("This can be read in two ways: {0}.")]
    Ambiguous(&'static str),
    #[error("{0}")]
    Sigma(String),

    #[error("`{name}` is not defined.{hint}")]
    UnknownName { name: String, hint: String },
    #[error("{problem}. Write {signature}.")]
    Arguments { problem: String, signature: String },
    #[error("`{parameter}` is one of {choices}.")]
    Choice { parameter: String, choices: String },
    #[error("{0}")]
    Units(String),
    #[error("{0}")]
    Domain(String),
    #[error("`{name}` comes out negative, and a cost cannot be. Swap the sides, or use abs(…).")]
    NegativeCost { name: String },

    #[error("{operation} was not measured on {configuration}.")]
    MissingOperation { operation: &'static str, configuration: Rc<str>, alternatives: Rc<str> },
    #[error("{0}")]
    UnknownConfiguration(String),
    #[error("{0}")]
    MissingForCurve(String),
    #[error("{0}")]
    MissingForMachine(String),
    #[error("{0}")]
    FftTooLarge(String),
}

impl ErrorKind {
    fn refusal_kind(&self) -> RefusalKind {
        match self {
            Self::Empty => RefusalKind::Empty,
            Self::Limit(_) => RefusalKind::Limit,
            Self::Character(_)
            | Self::Latex(..)
            | Self::Expected { .. }
            | Self::Unclosed(_)
            | Self::Commas(_)
            | Self::AdjacentNumbers
            | Self::Ambiguous(_)
            | Self::Sigma(_) => RefusalKind::Syntax,
            Self::UnknownName { .. } => RefusalKind::UnknownName,
            Self::Arguments { .. } | Self::Choice { .. } => RefusalKind::Arguments,
            Self::Units(_) => RefusalKind::Units,
            Self::Domain(_) | Self::NegativeCost { .. } => RefusalKind::Domain,
            Self::MissingOperation { .. } => RefusalKind::MissingOperation,
            Self::UnknownConfiguration(_) => RefusalKind::UnknownConfiguration,
            Self::MissingForCurve(_) => RefusalKind::MissingForCurve,
            Self::MissingForMachine(_) => RefusalKind::MissingForMachine,
            Self::FftTooLarge(_) => RefusalKind::FftTooLarge,
        }
    }

    pub fn at(self, span: Span) -> Error {
        let mut error = Error::from(self);
        error.0.span = Some(span);
        error
    }
}

/// Boxed, so that results stay small on the evaluator's deep stack.
#[derive(Clone, Debug, PartialEq)]
pub struct Error(pub Box<Details>);

#[derive(Clone, Debug, PartialEq)]
pub struct Details {
    pub kind: ErrorKind,
    pub span: Option<Span>,
    pub suggestion: Option<String>,
    /// Where it happened, when that is not in the formula's own text.
    pub within: Option<String>,
}

impl From<ErrorKind> for Error {
    fn from(kind: ErrorKind) -> Self {
        Self(Box::new(Details { kind, span: None, suggestion: None, within: None }))
    }
}

impl Error {
    pub fn suggest(mut self, replacement: Option<String>) -> Self {
        self.0.suggestion = replacement;
        self
    }

    /// Blames `span`, for an error in other text that it led to.
    pub fn within(mut self, place: String, span: Option<Span>) -> Self {
        (self.0.within, self.0.span, self.0.suggestion) = (Some(place), span, None);
        self
    }

    pub fn refusal(self, source: &str) -> Refusal {
        let Details { kind, span, suggestion, within } = *self.0;
        let cause = within.map_or(kind.to_string(), |place| format!("In {place}: {kind}"));
        let (message, brief, subject) = match &kind {
            ErrorKind::MissingOperation { operation, alternatives, .. } => {
                (format!("{cause} {alternatives}"), Some(cause), Some((*operation).to_owned()))
            }
            ErrorKind::UnknownName { name, .. } => (cause, None, Some(name.clone())),
            _ => (cause, None, None),
        };
        Refusal {
            kind: kind.refusal_kind(),
            message,
            brief,
            subject,
            span: span.map(|span| span.in_utf16(source)),
            suggestion,
        }
    }
}

/// The runs of letters and of digits in a name.
fn words(name: &str) -> Vec<String> {
    let name = name.to_ascii_lowercase();
    let is_alike = |a: &u8, b: &u8| a.is_ascii_digit() == b.is_ascii_digit();
    let parts = name.as_bytes().split(u8::is_ascii_punctuation);
    parts
        .flat_map(|part| part.chunk_by(is_alike))
        .map(|word| word.iter().copied().map(char::from).collect())
        .collect()
}

/// The one candidate that a name is a slip of the fingers for.
///
/// A name that is nearly another often has a very different price: `gt_mul` is not `g1_mul`, nor
/// `sha512_bytes` `sha256_bytes`. So only one letter may be wrong, in a word of three letters or more,
/// or two digits swapped. And what was typed must not be the start of another word that the candidates use.
pub fn closest(name: &str, candidates: &[&str]) -> Option<String> {
    let typed = words(name);
    let all: Vec<_> = candidates.iter().map(|candidate| words(candidate)).collect();
    let is_slip = |typed: &String, meant: &String| {
        let total = |word: &str| word.bytes().map(u32::from).sum::<u32>();
        meant.len() >= 3
            // One edit that keeps the sum of the digits is a swap, as in `bn245`.
            && (!meant.starts_with(|c: char| c.is_ascii_digit()) || total(typed) == total(meant))
            && strsim::osa_distance(typed, meant) == 1
            && !all.iter().flatten().any(|word| word != meant && word.starts_with(typed.as_str()))
    };
    let mut found: Option<&str> = None;
    for (&candidate, meant) in candidates.iter().zip(&all) {
        let mut differing = typed.iter().zip(meant).filter(|(a, b)| a != b);
        let is_near = typed.len() == meant.len()
            && differing.next().is_some_and(|(a, b)| is_slip(a, b))
            && differing.next().is_none();
        if is_near && found.replace(candidate).is_some_and(|other| other != candidate) {
            return None;
        }
    }
    found.map(str::to_owned)
}
