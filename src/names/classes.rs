//! The names pass over classes.

use super::calls::Identity;
use super::functions::{Role, ThisKind};
use super::macros::Surroundings;
use super::resolver::{Immediate, Resolver};
use super::scopes::Progress;
use crate::semantic::{Class, Effects, Key, Method, MethodKind, StatementKind};
use crate::source::Span;
use crate::symbols::CallbackPlace;
use compact_str::{CompactString, format_compact};

/// The methods of a class's instances, or its static ones, by name.
pub(super) type Methods = rustc_hash::FxHashMap<CompactString, KnownMethod>;

pub(super) struct KnownMethod {
    pub callback: Option<CallbackPlace>,
    pub is_generator: bool,
    pub span: Span,
    /// The class sets a property of this name on its instances.
    pub is_replaced: bool,
}

impl Resolver<'_> {
    pub fn class(&mut self, class: &mut Class) -> Effects {
        self.advance(&class.name, Progress::Defining);
        let effects = self.expressions(class.base.iter_mut().chain(&mut class.computed_keys));
        self.note_export(&class.name, class.exported);
        let name = &class.name.text;
        let has_super = class.base.is_some();
        let instances = self.classes.len();
        self.classes.extend([false, true].map(|is_static| known_methods(class, is_static)));
        if let Some(constructor) = &mut class.constructor {
            let role = Role {
                title: format_compact!("new {name}"),
                this: ThisKind::Instance(instances),
                has_super,
                super_arguments: has_super.then_some(&mut constructor.super_arguments),
                ..Role::default()
            };
            constructor.returns = self.surrounded(
                Surroundings::in_constructor(name),
                &mut constructor.function,
                role,
            );
        }
        for method in &mut class.methods {
            let key =
                if method.kind == MethodKind::Fields { "<fields>" } else { method.key.text() };
            let owner = instances + usize::from(method.is_static);
            let role = Role {
                title: format_compact!("{name}.{key}"),
                this: ThisKind::Instance(owner),
                has_super,
                immediate: match method.kind {
                    MethodKind::Plain => None,
                    MethodKind::Getter | MethodKind::Setter => Some(Immediate::Accessor),
                    MethodKind::Fields => Some(Immediate::Field),
                },
                ..Role::default()
            };
            self.surrounded(Surroundings::in_method(name, key), &mut method.function, role);
            self.note_generator(|| Identity::Method(owner, key.into()), &method.function);
        }
        self.advance(&class.name, Progress::Defined);
        effects
    }
}

fn field_keys(method: &Method) -> impl Iterator<Item = &Key> {
    method.function.body.statements.iter().filter_map(|statement| {
        if let StatementKind::Field(field) = &statement.kind { Some(&field.key) } else { None }
    })
}

fn known_methods(class: &Class, is_static: bool) -> Methods {
    let mut known = Methods::default();
    for method in class.methods.iter().filter(|method| method.is_static == is_static) {
        if method.kind == MethodKind::Fields {
            for key in field_keys(method) {
                known.remove(key.text());
            }
        } else if method.kind == MethodKind::Plain && !method.key.text().is_empty() {
            let callback = method.function.callback_place();
            known.insert(
                method.key.text().into(),
                KnownMethod {
                    callback,
                    is_generator: method.function.is_generator,
                    span: method.key.span,
                    is_replaced: false,
                },
            );
        }
    }
    known
}
