use std::cell::OnceCell;

use crate::error::Span;

#[derive(Clone, Debug)]
pub struct Name {
    pub text: String,
    pub span: Span,
    /// Whether it touches the number before it, as in `40M`.
    pub follows_a_number: bool,
    /// Its position in the evaluator's table of global names, looked up once however often it is used.
    pub global: OnceCell<Option<usize>>,
}

impl Name {
    pub fn new(text: impl Into<String>, span: Span) -> Self {
        Self { text: text.into(), span, follows_a_number: false, global: OnceCell::new() }
    }

    /// The factor that it stands for where no variable has its name, and that factor in words.
    pub fn multiplier(&self) -> Option<(f64, &'static str)> {
        match self.text.as_str() {
            "k" | "K" => Some((1e3, "a thousand")),
            "M" => Some((1e6, "a million")),
            _ => None,
        }
        .filter(|_| self.follows_a_number)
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

impl Function {
    /// The words that its parameters take.
    pub fn choices(&self) -> impl Iterator<Item = &Name> {
        self.parameters.iter().flat_map(|parameter| &parameter.choices)
    }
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

impl Statement {
    /// The name that it assigns, or the function that it defines.
    pub fn name(&self) -> Option<&Name> {
        match self {
            Self::Assignment(name, _) | Self::Function(Function { name, .. }) => Some(name),
            Self::Expression(_) => None,
        }
    }

    pub fn body(&self) -> &Expr {
        match self {
            Self::Assignment(_, body) | Self::Expression(body) => body,
            Self::Function(function) => &function.body,
        }
    }

    pub fn span(&self) -> Span {
        let body = self.body().span;
        self.name().map_or(body, |name| name.span.to(body))
    }

    /// Visits every expression in it, a function's defaults included.
    pub fn visit<'a>(&'a self, visitor: &mut dyn FnMut(&'a Expr)) {
        if let Self::Function(function) = self {
            let defaults = function.parameters.iter().flat_map(|parameter| &parameter.default);
            defaults.for_each(|default| default.visit(visitor));
        }
        self.body().visit(visitor);
    }
}

impl Expr {
    /// Visits this expression, and then every one inside it.
    pub fn visit<'a>(&'a self, visitor: &mut dyn FnMut(&'a Expr)) {
        visitor(self);
        match &self.kind {
            ExprKind::Number(_) | ExprKind::Text(_) | ExprKind::Name(_) | ExprKind::Unit(_) => {}
            ExprKind::Call(call) => call.arguments.iter().for_each(|one| one.value.visit(visitor)),
            ExprKind::Negate(operand) => operand.visit(visitor),
            ExprKind::Chain(first, rest) => {
                first.visit(visitor);
                rest.iter().for_each(|(_, operand)| operand.visit(visitor));
            }
            ExprKind::If(branches) => branches.iter().for_each(|branch| branch.visit(visitor)),
            ExprKind::Block(statements) => statements.iter().for_each(|one| one.visit(visitor)),
        }
    }

    /// The name that it reads or calls, if it is no more than that.
    pub fn name(&self) -> Option<&Name> {
        match &self.kind {
            ExprKind::Name(name) | ExprKind::Unit(name) | ExprKind::Call(Call { name, .. }) => {
                Some(name)
            }
            _ => None,
        }
    }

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
