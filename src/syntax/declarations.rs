//! Builds functions, classes, and the statements that join files.

use super::Rule;
use super::reader::{Node, Reader};
use crate::diagnostic::{Fallible, catalogue, habits};
use crate::names::is_keyword;
use crate::semantic::{
    Class, Constructor, Export, Func, Function, Import, Include, Method, Name, StatementKind, ThinVec,
};
use crate::source::Span;

pub(super) struct Parameters {
    pub names: Vec<Name>,
    /// The index and place of the `%%`.
    pub callback: Option<(usize, Span)>,
}

impl Parameters {
    pub fn with_body(self, body: crate::semantic::Block) -> Function {
        Function::new(self.names, self.callback.map(|(index, _)| index), body)
    }
}

impl Reader<'_> {
    pub fn declaration(&mut self, node: Node, exported: bool) -> Fallible<StatementKind> {
        Ok(match node.rule {
            Rule::func => {
                StatementKind::Func(Box::new(Func { name: self.new_name()?, function: self.function(node)?, exported }))
            }
            Rule::class => StatementKind::Class(Box::new(self.class(node, exported)?)),
            Rule::enum_statement => StatementKind::Enum { names: self.new_names(node)?, exported },
            Rule::extern_statement => StatementKind::Extern(self.new_names(node)?),
            Rule::export => self.export(node)?,
            Rule::import => StatementKind::Import(Box::new(self.import(node)?)),
            Rule::include => {
                let (path, span) = self.path()?;
                StatementKind::Include(Box::new(Include::new(path, span, self.new_name()?)))
            }
            _ => {
                return Err(catalogue::malformed(
                    node.span.head("ctor".len()),
                    "ctor",
                    "it belongs in the body of a class",
                ));
            }
        })
    }

    /// A name that is being defined.
    pub fn new_name(&mut self) -> Fallible<Name> {
        let node = self.next();
        match self.text(node) {
            "" => Err(self.missing_value(node.span.start as usize)),
            text if is_keyword(text) => Err(catalogue::keyword_as_name(node.span, text)),
            text if text.contains('$') => Err(catalogue::dollar_in_name(node.span, text)),
            text => Ok(Name::new(text, node.span)),
        }
    }

    fn new_names(&mut self, parent: Node) -> Fallible<ThinVec<Name>> {
        std::iter::from_fn(|| self.peek(parent).map(|_| self.new_name())).collect()
    }

    pub fn parameters(&mut self) -> Fallible<Parameters> {
        let node = self.next();
        let mut parameters = Parameters { names: Vec::with_capacity(self.children(node)), callback: None };
        while let Some(next) = self.peek(node).filter(|next| next.rule != Rule::unclosed) {
            match (next.rule, parameters.callback) {
                (Rule::name, _) => parameters.names.push(self.new_name()?),
                (_, None) => parameters.callback = Some((parameters.names.len(), self.next().span)),
                (_, Some((_, first))) => return Err(catalogue::two_callbacks(next.span, first)),
            }
        }
        self.closed(node)?;
        Ok(parameters)
    }

    fn function(&mut self, header: Node) -> Fallible<Function> {
        Ok(self.parameters()?.with_body(self.optional_body(header)?))
    }

    fn class(&mut self, node: Node, exported: bool) -> Fallible<Class> {
        let name = self.new_name()?;
        if let Some(missing) = self.take(node, Rule::missing) {
            let colon = self.source[..missing.span.start as usize].trim_end().len() - 1;
            return Err(catalogue::header_colon(Span::new(colon, colon + 1)));
        }
        let base = self.optional_expression(node)?;
        let mut class = Class { name, base, constructor: None, methods: Vec::new(), exported };
        self.end_of_line(node)?;
        if let Some(body) = self.take(node, Rule::block) {
            let mut first_constructor = None;
            self.each_line(body, |reader| reader.member(&mut class, &mut first_constructor))?;
        }
        Ok(class)
    }

    fn member(&mut self, class: &mut Class, first_constructor: &mut Option<Span>) -> Fallible<()> {
        let node = self.next();
        match node.rule {
            Rule::func => class.methods.push(Method { key: self.key()?, function: self.function(node)? }),
            Rule::ctor => {
                let keyword = node.span.head("ctor".len());
                if let Some(first) = first_constructor.replace(keyword) {
                    return Err(catalogue::second_ctor(keyword, first));
                }
                class.constructor = Some(self.constructor(node, class.base.is_some())?);
            }
            Rule::bad_indent => return Err(self.bad_indentation(node.span)),
            _ => {
                let word = super::mistakes::word_at(self.text(node));
                let is_method = self.text(node)[word.len()..].starts_with('(').then_some(habits::METHOD);
                let Some((cause, way)) = habits::leading_word(word).or(is_method) else {
                    return Err(catalogue::bad_class_member(node.span));
                };
                return Err(catalogue::habit(node.span.head(word.len()), cause, way));
            }
        }
        Ok(())
    }

    fn constructor(&mut self, node: Node, is_derived: bool) -> Fallible<Constructor> {
        let parameters = self.parameters()?;
        if let Some((_, span)) = parameters.callback {
            return Err(catalogue::ctor_with_callback(span));
        }
        let arguments = match self.take(node, Rule::call).or_else(|| self.take(node, Rule::missing)) {
            Some(call) if is_derived && call.rule == Rule::call => self.items(call)?.into(),
            Some(call) => return Err(catalogue::misplaced_super(call.span)),
            None if is_derived && !self.is_next(node, Rule::junk) => {
                return Err(catalogue::missing_super(node.span.head("ctor".len())));
            }
            None => Vec::new(),
        };
        Ok(Constructor::new(parameters.with_body(self.optional_body(node)?), arguments))
    }

    fn import(&mut self, node: Node) -> Fallible<Import> {
        let mut bindings = Vec::new();
        while !self.is_next(node, Rule::string) {
            let outside = if self.take(node, Rule::import_all).is_some() {
                "*"
            } else if let Some(named) = self.take(node, Rule::import_named) {
                let first = if self.children(named) == 2 { Some(self.next()) } else { self.peek(named) };
                self.text(first.unwrap_or(named))
            } else {
                "default"
            };
            bindings.push((outside.to_owned(), self.new_name()?));
        }
        Ok(Import { path: self.path()?.0, bindings })
    }

    fn export(&mut self, node: Node) -> Fallible<StatementKind> {
        let first = self.next();
        if first.rule != Rule::name {
            return self.declaration(first, true);
        }
        let mut path = Vec::new();
        while let Some(member) = self.take(node, Rule::member) {
            let span = self.member_name(member);
            path.push(Name::new(&self.source[span.range()], span));
        }
        let name = Name::new(self.text(first), first.span);
        Ok(StatementKind::Export(Box::new(Export { name, path, value: self.expression()? })))
    }
}
