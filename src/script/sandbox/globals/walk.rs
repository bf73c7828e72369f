//! Walks a syntax tree, and lists the names that refer to globals.
//!
//! Each use gets the line that Lua gives in an error at run time, so that one mistake is not
//! reported at two lines. That is not always the line of the name. Lua stores to a global at the
//! last token of the assignment. It loads a bare name only when it has seen what the value is for,
//! which can take one more token, as in `name\n:method()` or `f(name\n)`.

use full_moon::ast::punctuated::Punctuated;
use full_moon::ast::{
    Assignment, Block, Call, Expression, Field, FunctionArgs, FunctionBody, FunctionCall,
    FunctionDeclaration, GenericFor, If, Index, LastStmt, NumericFor, Parameter, Prefix, Stmt,
    Suffix, TableConstructor, Var,
};
use full_moon::tokenizer::TokenReference;

use super::scopes::Scopes;
use super::syntax::{ENV, closing_token, env_field, identifier, last_token, whole_env_field};

/// Whether code gets or sets a global.
#[derive(Clone, Copy)]
pub enum Access {
    /// The global's value is used.
    Read,
    /// The global is assigned to.
    Write,
}

/// One place at which a script uses a global.
pub struct GlobalUse {
    /// The name of the global.
    pub name: String,
    /// The line of the use, from 1.
    pub line: usize,
    /// Whether the global is read or written.
    pub access: Access,
}

/// Returns every use of a global in a script's top-level block, sorted by line.
pub fn find_global_uses(script: &Block) -> Vec<GlobalUse> {
    let mut walker = Walker::default();
    walker.block(script);
    walker.uses.sort_by_key(|global| global.line);
    walker.uses
}

#[derive(Default)]
struct Walker<'a> {
    scopes: Scopes<'a>,
    uses: Vec<GlobalUse>,
}

// Statements.
impl<'a> Walker<'a> {
    fn block(&mut self, block: &'a Block) {
        self.scopes.open();
        self.statements(block);
        self.scopes.close();
    }

    /// Walks a block's statements in the current scope.
    fn statements(&mut self, block: &'a Block) {
        for statement in block.stmts() {
            self.statement(statement);
        }
        if let Some(LastStmt::Return(statement)) = block.last_stmt() {
            self.expression_list(statement.returns(), None);
        }
    }

    fn statement(&mut self, statement: &'a Stmt) {
        match statement {
            Stmt::Assignment(assignment) => self.assignment(assignment),
            Stmt::Do(statement) => self.block(statement.block()),
            Stmt::FunctionCall(call) => self.call(call),
            Stmt::FunctionDeclaration(declaration) => self.function_declaration(declaration),
            Stmt::GenericFor(statement) => self.generic_for(statement),
            Stmt::If(statement) => self.if_statement(statement),
            Stmt::LocalAssignment(assignment) => {
                // The new locals are not in scope in their own initial values.
                self.expression_list(assignment.expressions(), None);
                for name in assignment.names() {
                    self.scopes.declare(identifier(name));
                }
            }
            Stmt::LocalFunction(function) => {
                // A local function is in scope in its own body.
                self.scopes.declare(identifier(function.name()));
                self.function_body(function.body());
            }
            Stmt::NumericFor(statement) => self.numeric_for(statement),
            Stmt::Repeat(statement) => {
                // The condition can see the locals of the loop's body.
                self.scopes.open();
                self.statements(statement.block());
                self.expression(statement.until());
                self.scopes.close();
            }
            Stmt::While(statement) => {
                self.expression(statement.condition());
                self.block(statement.block());
            }
            // `goto` and labels have names, but those are not variables.
            _ => {}
        }
    }

    fn assignment(&mut self, assignment: &'a Assignment) {
        let last_value = assignment.expressions().last();
        let Some(end) = last_value.and_then(|value| last_token(value.value())) else {
            return;
        };
        for target in assignment.variables() {
            match target {
                Var::Name(name) => self.variable(identifier(name), end, Access::Write),
                Var::Expression(target) => match whole_env_field(target) {
                    Some(name) => self.global(name, end, Access::Write),
                    None => self.suffixed(target.prefix(), target.suffixes()),
                },
                _ => {}
            }
        }
        self.expression_list(assignment.expressions(), None);
    }

    /// Walks `function name() end`, `function table.name() end` or `function table:name() end`.
    fn function_declaration(&mut self, declaration: &'a FunctionDeclaration) {
        let method_name = declaration.name().method_name();
        let mut path: Vec<&TokenReference> = declaration.name().names().iter().collect();
        if let Some(name) = method_name {
            path.push(name);
        }
        let keyword = declaration.function_token();
        match path.as_slice() {
            [] => {}
            [name] => self.variable(identifier(name), keyword, Access::Write),
            [env, name] if identifier(env) == ENV => {
                self.global(identifier(name), keyword, Access::Write);
            }
            [env, table, ..] if identifier(env) == ENV => {
                self.global(identifier(table), table, Access::Read);
            }
            [table, ..] => self.variable(identifier(table), table, Access::Read),
        }

        self.scopes.open();
        if method_name.is_some() {
            self.scopes.declare("self");
        }
        self.function_body(declaration.body());
        self.scopes.close();
    }

    fn function_body(&mut self, body: &'a FunctionBody) {
        self.scopes.open();
        for parameter in body.parameters() {
            if let Parameter::Name(name) = parameter {
                self.scopes.declare(identifier(name));
            }
        }
        self.statements(body.block());
        self.scopes.close();
    }

    fn generic_for(&mut self, statement: &'a GenericFor) {
        self.expression_list(statement.expressions(), None);
        self.scopes.open();
        for name in statement.names() {
            self.scopes.declare(identifier(name));
        }
        self.statements(statement.block());
        self.scopes.close();
    }

    fn numeric_for(&mut self, statement: &'a NumericFor) {
        self.expression(statement.start());
        self.expression(statement.end());
        if let Some(step) = statement.step() {
            self.expression(step);
        }
        self.scopes.open();
        self.scopes.declare(identifier(statement.index_variable()));
        self.statements(statement.block());
        self.scopes.close();
    }

    fn if_statement(&mut self, statement: &'a If) {
        self.expression_loaded_at(statement.condition(), Some(statement.then_token()));
        self.block(statement.block());
        if let Some(branches) = statement.else_if() {
            for branch in branches {
                self.expression_loaded_at(branch.condition(), Some(branch.then_token()));
                self.block(branch.block());
            }
        }
        if let Some(block) = statement.else_block() {
            self.block(block);
        }
    }
}

// Expressions.
impl<'a> Walker<'a> {
    fn expression(&mut self, expression: &'a Expression) {
        self.expression_loaded_at(expression, None);
    }

    /// If the expression is a bare name, it gets the line of `loaded_at` where that is given.
    fn expression_loaded_at(
        &mut self,
        expression: &'a Expression,
        loaded_at: Option<&TokenReference>,
    ) {
        match expression {
            Expression::Var(Var::Name(name)) => {
                self.variable(identifier(name), loaded_at.unwrap_or(name), Access::Read);
            }
            Expression::Var(Var::Expression(variable)) => {
                self.suffixed(variable.prefix(), variable.suffixes());
            }
            Expression::BinaryOperator { .. } => self.operator_chain(expression),
            Expression::UnaryOperator { expression, .. } => self.expression(expression),
            Expression::Parentheses {
                contained,
                expression,
            } => self.expression_loaded_at(expression, Some(closing_token(contained))),
            Expression::Function(function) => self.function_body(function.body()),
            Expression::FunctionCall(call) => self.call(call),
            Expression::TableConstructor(table) => self.table(table),
            // A number, a string, `true`, `false`, `nil` or `...`.
            _ => {}
        }
    }

    /// Walks expressions that are separated by commas, and perhaps followed by a `closing` bracket.
    fn expression_list(
        &mut self,
        list: &'a Punctuated<Expression>,
        closing: Option<&TokenReference>,
    ) {
        for item in list.pairs() {
            self.expression_loaded_at(item.value(), item.punctuation().or(closing));
        }
    }

    /// Walks `a + b + c` with a loop, because such a chain can be nested to any depth on its left.
    fn operator_chain(&mut self, chain: &'a Expression) {
        let mut right_operands = Vec::new();
        let mut first_operand = chain;
        let mut first_operator = None;
        while let Expression::BinaryOperator { lhs, binop, rhs } = first_operand {
            right_operands.push(rhs);
            first_operator = Some(binop.token());
            first_operand = lhs;
        }
        self.expression_loaded_at(first_operand, first_operator);
        for operand in right_operands.into_iter().rev() {
            self.expression(operand);
        }
    }

    fn table(&mut self, table: &'a TableConstructor) {
        for field in table.fields().pairs() {
            match field.value() {
                Field::ExpressionKey { key, value, .. } => {
                    self.expression(key);
                    self.expression(value);
                }
                Field::NameKey { value, .. } => self.expression(value),
                Field::NoKey(item) => {
                    let next_token = field.punctuation().unwrap_or(closing_token(table.braces()));
                    self.expression_loaded_at(item, Some(next_token));
                }
                _ => {}
            }
        }
    }

    fn call(&mut self, call: &'a FunctionCall) {
        self.suffixed(call.prefix(), call.suffixes());
    }

    /// Walks a name or a `(value)` that is followed by any number of indexes and calls.
    fn suffixed(&mut self, prefix: &'a Prefix, suffixes: impl Iterator<Item = &'a Suffix>) {
        let mut suffixes = suffixes.peekable();
        match prefix {
            Prefix::Name(name) => self.prefix_name(name, suffixes.peek().copied()),
            Prefix::Expression(expression) => self.expression(expression),
            _ => {}
        }
        for suffix in suffixes {
            match suffix {
                Suffix::Index(Index::Brackets { expression, .. }) => self.expression(expression),
                Suffix::Call(Call::AnonymousCall(arguments)) => self.arguments(arguments),
                Suffix::Call(Call::MethodCall(call)) => self.arguments(call.args()),
                _ => {}
            }
        }
    }

    fn prefix_name(&mut self, name: &'a TokenReference, first_suffix: Option<&'a Suffix>) {
        if let Some(suffix) = first_suffix
            && let Some(field) = env_field(name, suffix)
        {
            self.global(field, name, Access::Read);
        } else if let Some(Suffix::Call(Call::MethodCall(call))) = first_suffix {
            self.variable(identifier(name), call.name(), Access::Read);
        } else {
            self.variable(identifier(name), name, Access::Read);
        }
    }

    fn arguments(&mut self, arguments: &'a FunctionArgs) {
        match arguments {
            FunctionArgs::Parentheses {
                parentheses,
                arguments,
            } => self.expression_list(arguments, Some(closing_token(parentheses))),
            FunctionArgs::TableConstructor(table) => self.table(table),
            _ => {}
        }
    }

    /// Records a use of a variable at the line of `token`, unless the variable is a local.
    fn variable(&mut self, name: &str, token: &TokenReference, access: Access) {
        if name != ENV && !self.scopes.is_local(name) {
            self.global(name, token, access);
        }
    }

    /// Records a use of a field of `_ENV` at the line of `token`.
    fn global(&mut self, name: &str, token: &TokenReference, access: Access) {
        // A local `_ENV` is the script's own table, and any name may be in that.
        if self.scopes.is_local(ENV) {
            return;
        }
        self.uses.push(GlobalUse {
            name: name.into(),
            line: token.token().end_position().line(),
            access,
        });
    }
}
