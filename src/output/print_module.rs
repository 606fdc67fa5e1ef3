//! Prints a whole file, with its `import` and `export` statements.

use super::{ModuleItem, ModuleRequest, Printer, Program};
use crate::text::Text;

impl Printer<'_, '_> {
    /// Each line starts with its line end.
    pub fn entry_file(&mut self) {
        self.imports();
        self.function_body(Program::ROOT);
        if let Some(awaited) = self.program.awaited {
            self.write("\nawait ");
            self.whole_expression(awaited);
            self.write(";");
        }
        if !self.program.exports.is_empty() {
            let items: Vec<_> = self
                .program
                .exports
                .iter()
                .map(|item| renamed(item.inside, item.outside))
                .collect();
            self.code.extend(["\nexport { ", &items.join(", "), " };"]);
        }
    }

    /// The file as a function that fills `variable` with its exports at once.
    pub fn included_file(&mut self, name: &str, variable: &str) {
        self.new_line();
        self.code.extend(["// ", Text::new(name).escaped()]);
        self.imports();
        self.new_line();
        self.code.extend(["var ", variable, " = {};"]);
        self.new_line();
        self.write("(function (exports) ");
        self.braces(|printer| printer.function_body(Program::ROOT));
        self.code.extend([")(", variable, ");\n"]);
    }

    fn imports(&mut self) {
        for ModuleRequest { path, items, attributes, forwards } in &self.program.imports {
            let mut clauses = Vec::new();
            let mut named = Vec::new();
            for (index, &ModuleItem { outside, inside }) in items.iter().enumerate() {
                match outside {
                    "default" if index == 0 && !forwards => clauses.push(inside.to_owned()),
                    "*" => clauses.push(format!("* as {inside}")),
                    _ => named.push(renamed(outside, inside)),
                }
            }
            clauses.extend((!named.is_empty()).then(|| format!("{{ {} }}", named.join(", "))));
            self.code.extend([
                if *forwards { "\nexport " } else { "\nimport " },
                &clauses.join(", "),
                if clauses.is_empty() { "'" } else { " from '" },
                path,
                "'",
            ]);
            if let Some(attributes) = *attributes {
                self.write(" with ");
                self.whole_expression(attributes);
            }
            self.write(";");
        }
    }
}

fn renamed(from: &str, to: &str) -> String {
    if from == to { from.to_owned() } else { format!("{from} as {to}") }
}
