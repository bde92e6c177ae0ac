//! Statements: which variables exist where, and what they hold.

use full_moon::ast::luau::IfConditionBinding;
use full_moon::ast::punctuated::Punctuated;
use full_moon::ast::{
    Block, Expression, FunctionBody, FunctionDeclaration, GenericFor, If, LastStmt, Parameter,
    Prefix, Stmt, Var,
};
use full_moon::tokenizer::TokenReference;

use super::expressions::only_argument;
use super::ty::Ty;
use super::walker::{Usage, Walker, line_of, word};

impl Walker<'_> {
    pub(super) fn block(&mut self, block: &Block) {
        self.scoped(|walker| walker.statements(block));
    }

    /// `given` are the types that the function is known to be called with.
    pub(super) fn function(&mut self, body: &FunctionBody, given: &[Ty]) {
        let line = line_of(body.parameters_parentheses().tokens().0);
        self.scoped(|walker| {
            let mut specifiers = body.type_specifiers();
            for (index, parameter) in body.parameters().iter().enumerate() {
                let specifier = specifiers.next().flatten();
                let Parameter::Name(name) = parameter else {
                    continue;
                };
                let ty = match (given.get(index), specifier) {
                    (Some(ty), _) if !matches!(ty, Ty::Unknown) => ty.clone(),
                    (_, Some(written)) => walker.named_type(&written.type_info().to_string()),
                    _ => walker.commented_type(line, &word(name)).unwrap_or_default(),
                };
                walker.declare(name, ty);
            }
            walker.statements(body.block());
        });
    }

    /// The condition of an `if`, which may declare a local.
    pub(super) fn condition(&mut self, binding: Option<&IfConditionBinding>, test: &Expression) {
        let ty = self.expression(test, Usage::Probe);
        if let Some(binding) = binding {
            self.declare(binding.name(), ty);
        }
    }

    fn statements(&mut self, block: &Block) {
        for statement in block.stmts() {
            self.statement(statement);
        }
        if let Some(LastStmt::Return(last)) = block.last_stmt() {
            self.values(last.returns());
        }
    }

    fn statement(&mut self, statement: &Stmt) {
        match statement {
            Stmt::Assignment(assignment) => {
                self.values(assignment.expressions());
                for target in assignment.variables() {
                    self.var(target, Usage::Write);
                }
            }
            Stmt::CompoundAssignment(assignment) => {
                self.expression(assignment.rhs(), Usage::Read);
                match assignment.lhs() {
                    // `total += 1` makes no global: one must be there.
                    Var::Name(name) => self.variable(name, Usage::Read),
                    field => self.var(field, Usage::Write),
                };
            }
            Stmt::LocalAssignment(local) => self.locals(local.names(), local.expressions()),
            Stmt::ConstAssignment(local) => self.locals(local.names(), local.expressions()),
            Stmt::LocalFunction(local) => self.local_function(local.name(), local.body()),
            Stmt::ConstFunction(local) => self.local_function(local.name(), local.body()),
            Stmt::FunctionDeclaration(declaration) => self.function_declaration(declaration),
            Stmt::FunctionCall(call) => {
                self.chain(call.prefix(), call.suffixes().collect(), Usage::Read);
            }
            Stmt::Do(inner) => self.block(inner.block()),
            Stmt::If(branches) => self.branches(branches),
            Stmt::While(repetition) => {
                self.expression(repetition.condition(), Usage::Read);
                self.block(repetition.block());
            }
            // The condition after `until` sees the body's locals.
            Stmt::Repeat(repetition) => self.scoped(|walker| {
                walker.statements(repetition.block());
                walker.expression(repetition.until(), Usage::Read);
            }),
            Stmt::NumericFor(repetition) => self.scoped(|walker| {
                let bounds = [repetition.start(), repetition.end()];
                for bound in bounds.into_iter().chain(repetition.step()) {
                    walker.expression(bound, Usage::Read);
                }
                walker.declare(repetition.index_variable(), Ty::Unknown);
                walker.statements(repetition.block());
            }),
            Stmt::GenericFor(repetition) => self.scoped(|walker| walker.for_each(repetition)),
            _ => {}
        }
    }

    fn values(&mut self, expressions: &Punctuated<Expression>) -> Vec<Ty> {
        let values = expressions.iter();
        values
            .map(|value| self.expression(value, Usage::Read))
            .collect()
    }

    fn locals(&mut self, names: &Punctuated<TokenReference>, values: &Punctuated<Expression>) {
        let mut types = Vec::new();
        let mut later_names = names.iter();
        for value in values {
            types.push(match (later_names.next(), value) {
                (Some(name), Expression::Function(function)) => {
                    self.named_function(name, function.body());
                    Ty::Own(self.place(name))
                }
                // `local jit = jit` only makes a shortcut, of what may be nil.
                (_, Expression::Var(_)) => self.expression(value, Usage::Probe),
                _ => self.expression(value, Usage::Read),
            });
        }
        // Declared only after the values, since in `local x = x` the right one is the outer.
        let mut types = types.into_iter();
        for name in names {
            self.declare(name, types.next().unwrap_or_default());
        }
    }

    fn local_function(&mut self, name: &TokenReference, body: &FunctionBody) {
        // Declared before its body, which may call it.
        self.declare(name, Ty::Own(self.place(name)));
        self.named_function(name, body);
    }

    /// Its arguments are known if nothing but the API gets to call it.
    fn named_function(&mut self, name: &TokenReference, body: &FunctionBody) {
        let place = self.place(name);
        let mut given = Vec::new();
        if self.facts.other_uses.get(&place) == Some(&0) {
            given = self
                .facts
                .arguments
                .get(&place)
                .cloned()
                .unwrap_or_default();
        }
        self.function(body, &given);
    }

    fn function_declaration(&mut self, declaration: &FunctionDeclaration) {
        let name = declaration.name();
        let path: Vec<_> = name.names().iter().chain(name.method_name()).collect();
        let mut ty = Ty::Unknown;
        for (index, part) in path.iter().enumerate() {
            let is_last = index + 1 == path.len();
            let usage = if is_last { Usage::Write } else { Usage::Read };
            ty = match index {
                0 => self.variable(part, usage),
                _ => self.member(&ty, &word(part), part, usage),
            };
        }
        self.scoped(|walker| {
            if let Some(method) = name.method_name() {
                walker.declare_as("self", method, Ty::Unknown);
            }
            walker.function(declaration.body(), &[]);
        });
    }

    fn branches(&mut self, branches: &If) {
        self.scoped(|walker| {
            walker.condition(branches.binding(), branches.condition());
            walker.statements(branches.block());
        });
        for branch in branches.else_if().into_iter().flatten() {
            self.scoped(|walker| {
                walker.condition(branch.binding(), branch.condition());
                walker.statements(branch.block());
            });
        }
        if let Some(block) = branches.else_block() {
            self.block(block);
        }
    }

    fn for_each(&mut self, repetition: &GenericFor) {
        let mut element = Ty::Unknown;
        for (index, value) in repetition.expressions().iter().enumerate() {
            let list = self.expression(without_pairs(value), Usage::Read);
            if index == 0 {
                element = list.element();
            }
        }
        // The first name is the key, and only the second is an element.
        for (index, name) in repetition.names().iter().enumerate() {
            self.declare(
                name,
                if index == 1 {
                    element.clone()
                } else {
                    Ty::Unknown
                },
            );
        }
        self.statements(repetition.block());
    }
}

/// `list`, for `ipairs(list)` or `pairs(list)`.
fn without_pairs(value: &Expression) -> &Expression {
    if let Expression::FunctionCall(call) = value
        && let Prefix::Name(name) = call.prefix()
        && matches!(word(name).as_str(), "ipairs" | "pairs")
        && let Some(list) = only_argument(call)
    {
        return list;
    }
    value
}
