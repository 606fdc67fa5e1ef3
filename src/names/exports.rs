//! The names pass over `export`, and what the file shows to others.

use super::calls::Identity;
use super::resolver::Resolver;
use super::scopes::Progress;
use crate::diagnostic::catalogue;
use crate::interface::Exported;
use crate::semantic::{Effects, Export, Name};
use crate::symbols::{Known, Meaning, SymbolKind};

impl Resolver<'_> {
    pub fn export(&mut self, export: &mut Export) -> Effects {
        if self.place.scope_depth > 1 {
            export.name.meaning = Meaning::Global;
        }
        if export.name.meaning != Meaning::Global {
            self.advance(&export.name, Progress::Defining);
            let effects = self.expression(&mut export.value);
            self.advance(&export.name, Progress::Defined);
            self.note_export(&export.name, true);
            return effects;
        }
        let effects = self.property_value(&mut export.value, true);
        let is_first = !self.found.interface.exports.contains_key(&export.name.text);
        self.note_export(&export.name, true);
        if !export.path.is_empty() {
            self.note_if_late(&export.name);
        } else if is_first {
            self.found.interface.exports[&export.name.text].known = export.value.known_by_form();
        }
        effects
    }

    pub fn note_export(&mut self, name: &Name, is_exported: bool) {
        if !is_exported {
            return;
        }
        if self.found.symbols.forwarded.contains_key(&name.text) {
            self.report(catalogue::exported_twice(name.span, &name.text));
        }
        let entry = self.found.symbols.exports.entry(name.text.clone());
        entry.and_modify(|symbol| *symbol = None).or_insert(name.meaning.symbol());
        let exports = &mut self.found.interface.exports;
        if let Some(earlier) = exports.get_mut(&name.text) {
            earlier.known = Known::Nothing;
        } else {
            exports.insert(name.text.clone(), Exported::UNKNOWN);
            self.note_if_late(name);
        }
    }

    /// A `func` of the top level is exported before anything runs.
    pub fn note_exported_func(&mut self, name: &Name) {
        let has_waited = self.has_waited;
        self.has_waited &= self.place.scope_depth > 1;
        self.note_export(name, true);
        self.has_waited = has_waited;
    }

    fn note_if_late(&mut self, name: &Name) {
        if self.has_waited && self.functions.is_empty() {
            self.found.interface.exports[&name.text].is_late = true;
            self.found.symbols.last_late_export = Some(name.span.start);
        }
    }

    /// `export {outside as name} from 'path'`
    pub fn forward(&mut self, name: &Name, path: &str, outside: &str) {
        let symbols = &mut self.found.symbols;
        let is_repeated = symbols.forwarded.insert(name.text.clone(), name.span).is_some();
        if is_repeated || symbols.exports.contains_key(&name.text) {
            self.report(catalogue::exported_twice(name.span, &name.text));
        }
        let exported =
            Exported { origin: Some((path.into(), outside.into())), ..Exported::UNKNOWN };
        self.found.interface.exports.insert(name.text.clone(), exported);
    }

    /// Once the whole file is resolved.
    pub fn describe_exports(&mut self) {
        let mut interface = std::mem::take(&mut self.found.interface);
        let symbols = &self.found.symbols;
        for (name, symbol) in &symbols.exports {
            let Some(symbol) = *symbol else { continue };
            let frame = self.generators.frame_of(&Identity::Symbol(symbol));
            let exported = &mut interface.exports[name];
            exported.known = symbols[symbol].settled();
            exported.is_class = symbols[symbol].kind == SymbolKind::Class;
            exported.is_async = frame.is_some_and(|frame| self.is_async(frame));
        }
        for exported in interface.exports.values_mut() {
            if let Known::Function { callback: Some(place), .. } = &mut exported.known {
                exported.keepers = self.keepers_of(Some(*place));
                // An edit that only moves the function must leave the interface the same.
                place.function = 0;
            }
        }
        let sets_by_hand =
            symbols.globals().any(|global| global == "exports" || global == "module");
        interface.is_open |= sets_by_hand || self.request.doubts.is_some();
        self.found.interface = interface;
    }
}
