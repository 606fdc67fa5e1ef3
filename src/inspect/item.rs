//! A node of any stage, drawn or as JSON.

use serde_json::{Map, Value, json};

#[derive(Clone, Default)]
pub(crate) struct Item {
    /// What it is to its parent.
    pub(super) role: &'static str,
    pub(super) kind: String,
    pub(super) text: String,
    pub(super) place: Option<(usize, usize)>,
    pub(super) flags: Vec<(&'static str, bool)>,
    pub(super) children: Vec<Item>,
}

impl Item {
    pub(super) fn new(kind: &str, text: &str) -> Self {
        Self { kind: kind.to_owned(), text: text.to_owned(), ..Self::default() }
    }

    pub(super) fn place_text(&self) -> String {
        self.place.map(|(line, column)| format!("{line}:{column}")).unwrap_or_default()
    }

    pub(super) fn shown_text(&self) -> String {
        self.text
            .chars()
            .map(|letter| {
                if letter.is_control() { letter.escape_debug().to_string() } else { letter.into() }
            })
            .collect()
    }

    pub fn drawn(&self) -> String {
        let mut picture = String::new();
        self.draw("", "", &mut picture);
        picture
    }

    fn draw(&self, lead: &str, margin: &str, picture: &mut String) {
        let role = if matches!(self.role, "" | "statement" | "item" | "value" | "member") {
            String::new()
        } else {
            format!("{}:", self.role)
        };
        let flags =
            self.flags.iter().filter(|(_, is_set)| *is_set).map(|(flag, _)| format!("[{flag}]"));
        let words = [
            role,
            self.kind.clone(),
            self.shown_text(),
            self.place.map(|_| format!("@{}", self.place_text())).unwrap_or_default(),
        ];
        let words: Vec<_> =
            words.into_iter().chain(flags).filter(|word| !word.is_empty()).collect();
        picture.extend([lead, &words.join(" "), "\n"]);
        for (index, child) in self.children.iter().enumerate() {
            let (branch, below) = if index + 1 == self.children.len() {
                ("└── ", "    ")
            } else {
                ("├── ", "│   ")
            };
            child.draw(&format!("{margin}{branch}"), &format!("{margin}{below}"), picture);
        }
    }

    pub(super) fn json(&self) -> Value {
        let texts = [("role", self.role), ("kind", &self.kind), ("text", &self.text)];
        let mut object: Map<_, _> = texts
            .iter()
            .filter(|(_, text)| !text.is_empty())
            .map(|&(key, text)| (key.into(), json!(text)))
            .collect();
        object.extend(self.place.into_iter().flat_map(|(line, column)| {
            [("line".into(), json!(line)), ("column".into(), json!(column))]
        }));
        object.extend(self.flags.iter().map(|&(flag, is_set)| (flag.into(), json!(is_set))));
        if !self.children.is_empty() {
            object.insert("children".into(), self.children.iter().map(Item::json).collect());
        }
        Value::Object(object)
    }
}
