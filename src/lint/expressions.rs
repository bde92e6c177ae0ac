//! Expressions: what type each has.

use full_moon::ast::luau::IfExpression;
use full_moon::ast::{
    BinOp, Call, Expression, Field, FunctionArgs, FunctionCall, Index, Prefix, Suffix,
    TableConstructor, UnOp, Var,
};
use full_moon::tokenizer::{TokenReference, TokenType};

use super::ty::Ty;
use super::walker::{Usage, Walker, word};

impl Walker<'_> {
    pub(super) fn expression(&mut self, expression: &Expression, usage: Usage) -> Ty {
        match expression {
            Expression::Var(var) => return self.var(var, usage),
            Expression::FunctionCall(call) => {
                return self.chain(call.prefix(), call.suffixes().collect(), usage);
            }
            Expression::Parentheses { expression, .. } => {
                return self.expression(expression, usage);
            }
            Expression::BinaryOperator { lhs, binop, rhs } => {
                return self.operation(lhs, binop, rhs, usage);
            }
            Expression::UnaryOperator { unop, expression } => {
                let is_test = matches!(unop, UnOp::Not(_));
                self.expression(expression, if is_test { Usage::Probe } else { Usage::Read });
            }
            // The author has said what it is, perhaps to get past a check like this one.
            Expression::TypeAssertion { expression, .. } => {
                self.expression(expression, usage);
            }
            Expression::Function(function) => self.function(function.body(), &[]),
            Expression::IfExpression(choice) => self.scoped(|walker| walker.choice(choice)),
            Expression::InterpolatedString(text) => {
                for part in text.expressions() {
                    self.expression(part, Usage::Read);
                }
            }
            Expression::TableConstructor(table) => self.table(table),
            _ => {}
        }
        Ty::Unknown
    }

    pub(super) fn var(&mut self, var: &Var, usage: Usage) -> Ty {
        match var {
            Var::Name(name) => self.variable(name, usage),
            Var::Expression(path) => self.chain(path.prefix(), path.suffixes().collect(), usage),
            _ => Ty::Unknown,
        }
    }

    /// Follows `a.b[c]:d(e)` from the left. `usage` is that of the whole.
    pub(super) fn chain(&mut self, prefix: &Prefix, suffixes: Vec<&Suffix>, usage: Usage) -> Ty {
        let mut ty = match prefix {
            Prefix::Name(name) => self.variable(name, Usage::Read),
            Prefix::Expression(inner) => self.expression(inner, Usage::Read),
            _ => Ty::Unknown,
        };
        for (index, suffix) in suffixes.iter().enumerate() {
            let is_last = index + 1 == suffixes.len();
            let usage = if is_last { usage } else { Usage::Read };
            ty = match suffix {
                Suffix::Index(Index::Dot { name, .. }) => {
                    self.member(&ty, &word(name), name, usage)
                }
                Suffix::Index(Index::Brackets { expression, .. }) => {
                    self.entry(&ty, expression, usage)
                }
                Suffix::Call(Call::MethodCall(call)) => {
                    let method = self.member(&ty, &word(call.name()), call.name(), Usage::Read);
                    self.call(&method, call.args(), true, usage)
                }
                Suffix::Call(Call::AnonymousCall(arguments)) => match prefix {
                    Prefix::Name(name) if index == 0 && !matches!(ty, Ty::Function(..)) => {
                        self.plain_call(&word(name), arguments)
                    }
                    _ => self.call(&ty, arguments, false, usage),
                },
                _ => Ty::Unknown,
            };
        }
        ty
    }

    pub(super) fn table(&mut self, table: &TableConstructor) {
        for field in table.fields() {
            self.table_field(field);
        }
    }

    pub(super) fn table_field(&mut self, field: &Field) {
        match field {
            Field::ExpressionKey { key, value, .. } => {
                self.expression(key, Usage::Read);
                self.expression(value, Usage::Read);
            }
            Field::NameKey { value, .. } => {
                self.expression(value, Usage::Read);
            }
            Field::NoKey(value) => {
                self.expression(value, Usage::Read);
            }
            _ => {}
        }
    }

    /// `owner[key]`
    fn entry(&mut self, owner: &Ty, key: &Expression, usage: Usage) -> Ty {
        if let Some((name, token)) = literal(key) {
            return self.member(owner, &name, token, usage);
        }
        self.expression(key, Usage::Read);
        if matches!(owner, Ty::Globals) && usage == Usage::Write {
            self.facts.has_unknown_globals = true;
        }
        owner.element()
    }

    fn operation(
        &mut self,
        lhs: &Expression,
        operator: &BinOp,
        rhs: &Expression,
        usage: Usage,
    ) -> Ty {
        match operator {
            BinOp::And(_) => {
                self.expression(lhs, Usage::Probe);
                self.expression(rhs, usage)
            }
            BinOp::Or(_) => {
                let first = self.expression(lhs, Usage::Probe);
                first.or(self.expression(rhs, usage))
            }
            BinOp::TwoEqual(_) | BinOp::TildeEqual(_) => {
                for (side, other) in [(lhs, rhs), (rhs, lhs)] {
                    let is_test = matches!(other, Expression::Symbol(nil) if word(nil) == "nil");
                    let ty =
                        self.expression(side, if is_test { Usage::Probe } else { Usage::Read });
                    if let Some((text, token)) = literal(other) {
                        self.check_word(&ty, &text, token);
                    }
                }
                Ty::Unknown
            }
            _ => {
                self.expression(lhs, Usage::Read);
                self.expression(rhs, Usage::Read);
                Ty::Unknown
            }
        }
    }

    fn choice(&mut self, choice: &IfExpression) {
        self.condition(choice.binding(), choice.condition());
        self.expression(choice.if_expression(), Usage::Read);
        for branch in choice.else_if_expressions().into_iter().flatten() {
            self.condition(branch.binding(), branch.condition());
            self.expression(branch.expression(), Usage::Read);
        }
        self.expression(choice.else_expression(), Usage::Read);
    }
}

/// The text of a string that is written out.
pub(super) fn literal(expression: &Expression) -> Option<(String, &TokenReference)> {
    match expression {
        Expression::String(token) => Some((text_of(token)?, token)),
        _ => None,
    }
}

/// `None` for a string with an escape in it.
pub(super) fn text_of(token: &TokenReference) -> Option<String> {
    match token.token_type() {
        TokenType::StringLiteral { literal, .. } if !literal.contains(['\\', '\n']) => {
            Some(literal.to_string())
        }
        _ => None,
    }
}

/// `a`, in `f(a)`.
pub(super) fn only_argument(call: &FunctionCall) -> Option<&Expression> {
    let suffixes: Vec<_> = call.suffixes().collect();
    let [Suffix::Call(Call::AnonymousCall(arguments))] = suffixes[..] else {
        return None;
    };
    match &**arguments {
        FunctionArgs::Parentheses { arguments, .. } if arguments.len() == 1 => {
            arguments.iter().next()
        }
        _ => None,
    }
}
