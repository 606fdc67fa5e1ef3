//! Finds the globals that a file may change. Each use counts as a risk, until it turns out to be a
//! call or the reading of a member.

use super::resolver::Resolver;
use crate::semantic::Expr;

impl Resolver<'_> {
    /// For a callee, or the left side of a member, once it is resolved.
    pub fn note_harmless_use(&mut self, value: &Expr) {
        if let Some(global) = value.as_global() {
            let word = self.word_index(global);
            let risks = &mut self.found.symbols.words[word].risky_uses;
            *risks = risks.saturating_sub(1);
        }
    }

    /// For a member or a lookup, once it is resolved.
    pub fn note_access(&mut self, access: &Expr) {
        let Some(object) = access.receiver() else { return };
        self.note_harmless_use(object);
        if matches!(object.as_global(), Some("globalThis" | "global" | "window" | "self")) {
            self.note_risk(access.fixed_key());
        }
    }

    /// For what is assigned or deleted.
    pub fn note_changed_member(&mut self, target: &Expr) {
        self.note_risk(target.unchained().receiver().and_then(|it| it.unchained().as_global()));
    }

    fn note_risk(&mut self, global: Option<&str>) {
        if let Some(word) = global.map(|global| self.word_index(global)) {
            self.found.symbols.words[word].risky_uses += 1;
        }
    }
}
