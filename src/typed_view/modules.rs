//! Imports, includes and exports.

use super::documentation::Lines;
use super::writer::{ANY, Writer};
use crate::analysis::include_candidates;
use crate::loader::{names_source, tidy};
use crate::semantic::{Call, Enum, Export, Expr, Import, Include, Name, Pattern, Text};

fn quoted(text: &str) -> String {
    format!("'{}'", Text::new(text).escaped())
}

impl Writer<'_> {
    fn note_import(&mut self, wanted: &str) {
        if names_source(wanted) {
            self.view.imports.push(tidy(&self.options.path.with_file_name(wanted)));
        }
    }

    /// For a line of documentation, whose types may name a file.
    pub fn note_imports_in(&mut self, text: &str) {
        text.split(['\'', '"']).for_each(|piece| self.note_import(piece));
    }

    pub fn note_required(&mut self, call: &Call) {
        let path = call.arguments.first().filter(|_| call.callee.as_global() == Some("require"));
        path.and_then(Expr::as_text).inspect(|path| self.note_import(path.escaped()));
    }

    pub fn load(&mut self, arguments: &[Expr]) {
        arguments.first().and_then(Expr::as_text).inspect(|path| self.note_import(path.escaped()));
        self.write("import");
        self.arguments(arguments);
    }

    pub fn import(&mut self, import: &Import) {
        if !self.place.is_top_level {
            return self.write(";");
        }
        self.note_import(&import.path);
        let (whole, named): (Vec<_>, Vec<_>) = import
            .bindings
            .iter()
            .partition(|(outside, _)| outside == "*" || (outside == "default" && !import.forwards));
        for (outside, name) in &whole {
            self.write(if outside == "*" { "import * as " } else { "import " });
            self.name(name);
            self.import_source(import);
        }
        if named.is_empty() && !whole.is_empty() {
            return;
        }
        self.write(if import.forwards { "export {" } else { "import {" });
        self.separated(named, |writer, (outside, name)| {
            let own =
                if import.forwards { name.text.as_str().into() } else { writer.spelling(name) };
            if own != *outside {
                writer.node(name.span, |writer| writer.write(&format!("{outside} as ")));
            }
            writer.word(&own, name.span);
        });
        self.write("}");
        self.import_source(import);
    }

    fn import_source(&mut self, import: &Import) {
        self.write(" from ");
        self.word(&quoted(&import.path), import.path_span);
        self.write("; ");
    }

    /// The program may add to the module's object, so it is a literal.
    pub fn include(&mut self, include: &Include) {
        let own = &self.options.path;
        let loader = self.options.loader.as_ref();
        let exists = |path: &_| loader.is_some_and(|loader| loader.identify(path).is_ok());
        let candidates = include_candidates(&include.path, own, self.options).into_iter();
        let found = candidates.map(|path| tidy(&path)).find(|path| exists(path.as_path()));
        let relative = found.as_ref().and_then(|path| pathdiff::diff_paths(path, own.parent()?));
        let mut module = ANY.to_owned();
        if let Some(relative) = relative {
            let steps = relative.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
            let specifier = if steps.starts_with("../") { steps } else { format!("./{steps}") };
            module = format!("$included{}", include.path_span.start);
            self.appendix += &format!("\nimport * as {module} from {};", quoted(&specifier));
            self.view.imports.extend(found);
            self.view.includes.push(specifier);
        }
        self.write("let ");
        self.name(&include.name);
        self.write(&format!(" = {{...{module}}};"));
    }

    /// Before a declaration of `name`.
    pub fn export_before(&mut self, name: &Name, is_exported: bool) {
        if !is_exported || self.exports.contains_key(name.text.as_str()) {
            return;
        }
        let spelling = self.spelling(name).into_owned();
        if !self.place.is_top_level {
            self.open_export(&name.text);
        } else if spelling == name.text {
            self.exports.insert(spelling.clone(), spelling);
            self.write("export ");
        } else {
            self.export_as(spelling, &name.text);
        }
    }

    fn export_as(&mut self, variable: String, name: &str) {
        self.appendix += &format!("\nexport {{{variable} as {name}}};");
        self.exports.insert(name.to_owned(), variable);
    }

    /// For one that no single declaration of the top level gives its type.
    fn open_export(&mut self, name: &str) {
        self.appendix += &format!("\nvar {name}$export = {ANY};");
        self.export_as(format!("{name}$export"), name);
    }

    pub fn enumeration(&mut self, members: &Enum) {
        for (index, name) in members.names.iter().enumerate() {
            self.export_before(name, members.exported);
            self.write(if self.is_reassigned(name) { "let " } else { "const " });
            self.name(name);
            self.write(&format!(" = {index}; "));
        }
    }

    pub fn export(&mut self, export: &Export, documentation: &Lines) {
        let Export { name, path, value } = export;
        let is_set_again = self.survey.exports.get(&name.text).is_some_and(|&count| count > 1);
        let is_open = is_set_again || !self.place.is_top_level;
        if is_open && !self.exports.contains_key(name.text.as_str()) {
            self.open_export(&name.text);
        }
        if name.meaning.symbol().is_some() {
            self.document(documentation);
            self.export_before(name, true);
            return self.definition(&Pattern::Name(name.clone()), value, documentation);
        }
        if !self.exports.contains_key(name.text.as_str()) {
            let variable = format!("{}$export", name.text);
            self.export_as(variable.clone(), &name.text);
            if path.is_empty() {
                self.document(documentation);
                self.write("const ");
                self.word(&variable, name.span);
                self.write(" = ");
                self.documented_value(value, documentation);
                return self.write(";");
            }
            self.write(&format!("const {variable} = {{}}; "));
        }
        self.set_export(export, documentation);
    }

    /// An assignment at the top level declares its property, if the object is an empty literal.
    fn set_export(&mut self, export: &Export, documentation: &Lines) {
        let mut key = export.name.text.to_string();
        let mut target = self.exports[&key].clone();
        let Some((last, earlier)) = export.path.split_last() else {
            self.helper("any", [&export.value]);
            return self.write(";");
        };
        for name in earlier {
            key += &format!(".{}", name.text);
            target += &format!(".{}", name.text);
            if self.exports.insert(key.clone(), String::new()).is_none() {
                self.write(&format!("{target} = {{}}; "));
            }
        }
        self.exports.insert(format!("{key}.{}", last.text), String::new());
        self.document(documentation);
        self.write(&format!("{target}.{} = ", last.text));
        self.documented_value(&export.value, documentation);
        self.write(";");
    }
}
