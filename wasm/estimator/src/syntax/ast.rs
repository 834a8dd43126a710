use std::cell::OnceCell;

use crate::{error::Span, eval::Global};

#[derive(Clone, Debug)]
pub struct Name {
    pub text: String,
    pub span: Span,
    /// What it means outside the formula, looked up once however often it is evaluated.
    pub global: OnceCell<Option<Global>>,
}

impl Name {
    pub fn new(text: impl Into<String>, span: Span) -> Self {
        Self { text: text.into(), span, global: OnceCell::new() }
    }
}

#[derive(Clone, Debug)]
pub enum Statement {
    Assignment(Name, Expr),
    Function(Function),
    Expression(Expr),
}

#[derive(Clone, Debug)]
pub struct Function {
    pub name: Name,
    pub parameters: Vec<Parameter>,
    pub body: Expr,
    /// The text up to the `=`.
    pub signature: String,
}

#[derive(Clone, Debug)]
pub struct Parameter {
    pub name: Name,
    /// The words that it takes, if it takes words.
    pub choices: Vec<Name>,
    pub default: Option<Expr>,
}

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    Number(f64),
    Text(String),
    Name(Name),
    /// A name that is a unit, unless a variable has taken it.
    Unit(Name),
    Call(Call),
    Negate(Box<Expr>),
    /// Operators of one precedence, left to right. Flat, so that a long sum needs no deep stack.
    Chain(Box<Expr>, Vec<(Operator, Expr)>),
    If(Box<[Expr; 3]>),
    Block(Vec<Statement>),
}

#[derive(Clone, Debug)]
pub struct Call {
    pub name: Name,
    pub arguments: Vec<Argument>,
    /// Arguments that read as one number with thousands separators, such as `65,536`.
    pub comma_number: Option<Span>,
}

#[derive(Clone, Debug)]
pub struct Argument {
    pub name: Option<Name>,
    pub value: Expr,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Shift,
    Power,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

impl Operator {
    /// Nothing, unless the operator is a comparison.
    pub fn holds(self, left: f64, right: f64) -> Option<bool> {
        Some(match self {
            Self::Equal => left == right,
            Self::Unequal => left != right,
            Self::Less => left < right,
            Self::AtMost => left <= right,
            Self::Greater => left > right,
            Self::AtLeast => left >= right,
            _ => return None,
        })
    }
}

impl Expr {
    pub fn number(value: f64, span: Span) -> Self {
        Self { kind: ExprKind::Number(value), span }
    }

    pub fn chain(first: Expr, rest: Vec<(Operator, Expr)>) -> Self {
        match rest.last() {
            None => first,
            Some((_, last)) => Self {
                span: first.span.to(last.span),
                kind: ExprKind::Chain(Box::new(first), rest),
            },
        }
    }

    pub fn binary(self, operator: Operator, right: Expr) -> Self {
        Self::chain(self, vec![(operator, right)])
    }

    pub fn call(name: &str, arguments: Vec<Expr>, span: Span) -> Self {
        let arguments = arguments.into_iter().map(|value| Argument { name: None, value }).collect();
        let call = Call { name: Name::new(name, span), arguments, comma_number: None };
        Self { kind: ExprKind::Call(call), span }
    }
}
