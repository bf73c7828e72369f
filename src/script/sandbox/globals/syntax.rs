//! Small questions about the nodes of a syntax tree.

use full_moon::ast::span::ContainedSpan;
use full_moon::ast::{Call, Expression, FunctionArgs, Index, Prefix, Suffix, Var, VarExpression};
use full_moon::tokenizer::{TokenReference, TokenType};

/// The name of the variable that holds a script's globals. A global `x` is short for `_ENV.x`.
pub const ENV: &str = "_ENV";

/// Returns the `x` of `_ENV.x` or `_ENV["x"]`, or `None` for any other name or suffix.
pub fn env_field<'a>(name: &TokenReference, suffix: &'a Suffix) -> Option<&'a str> {
    if identifier(name) != ENV {
        return None;
    }
    match suffix {
        Suffix::Index(Index::Dot { name, .. }) => Some(identifier(name)),
        Suffix::Index(Index::Brackets { expression, .. }) => plain_string(expression),
        _ => None,
    }
}

/// Returns the `x` of a target that is just `_ENV.x` or `_ENV["x"]`, with no further suffix.
pub fn whole_env_field(target: &VarExpression) -> Option<&str> {
    let Prefix::Name(name) = target.prefix() else {
        return None;
    };
    let mut suffixes = target.suffixes();
    let field = env_field(name, suffixes.next()?)?;
    if suffixes.next().is_some() {
        return None;
    }
    Some(field)
}

/// Returns the text of a string literal that has no escapes or line breaks in it.
fn plain_string(expression: &Expression) -> Option<&str> {
    if let Expression::String(token) = expression
        && let TokenType::StringLiteral { literal, .. } = token.token_type()
        && !literal.contains(['\\', '\n'])
    {
        return Some(literal);
    }
    None
}

/// Returns the text of a token that is a name.
pub fn identifier(token: &TokenReference) -> &str {
    match token.token_type() {
        TokenType::Identifier { identifier } => identifier,
        _ => "",
    }
}

/// Returns the second of a pair of parentheses, brackets or braces.
pub fn closing_token(brackets: &ContainedSpan) -> &TokenReference {
    let (_opening, closing) = brackets.tokens();
    closing
}

/// Returns the last token of an expression, or `None` for syntax that Lua 5.4 does not have.
pub fn last_token(expression: &Expression) -> Option<&TokenReference> {
    match expression {
        Expression::BinaryOperator { rhs, .. } => last_token(rhs),
        Expression::UnaryOperator { expression, .. } => last_token(expression),
        Expression::Parentheses { contained, .. } => Some(closing_token(contained)),
        Expression::Function(function) => Some(function.body().end_token()),
        Expression::FunctionCall(call) => last_token_of_suffix(call.suffixes().last()?),
        Expression::TableConstructor(table) => Some(closing_token(table.braces())),
        Expression::Var(Var::Expression(variable)) => {
            last_token_of_suffix(variable.suffixes().last()?)
        }
        Expression::Var(Var::Name(token))
        | Expression::Number(token)
        | Expression::String(token)
        | Expression::Symbol(token) => Some(token),
        _ => None,
    }
}

fn last_token_of_suffix(suffix: &Suffix) -> Option<&TokenReference> {
    let arguments: &FunctionArgs = match suffix {
        Suffix::Index(Index::Dot { name, .. }) => return Some(name),
        Suffix::Index(Index::Brackets { brackets, .. }) => return Some(closing_token(brackets)),
        Suffix::Call(Call::AnonymousCall(arguments)) => arguments,
        Suffix::Call(Call::MethodCall(call)) => call.args(),
        _ => return None,
    };
    match arguments {
        FunctionArgs::Parentheses { parentheses, .. } => Some(closing_token(parentheses)),
        FunctionArgs::TableConstructor(table) => Some(closing_token(table.braces())),
        FunctionArgs::String(token) => Some(token),
        _ => None,
    }
}
