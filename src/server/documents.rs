//! Keeps the project's texts and folders as the editor has them.

use super::Server;
use super::protocol::{Failure, list_at, position_at, range_at, text_at};
use super::uris::{Document, path_of};
use crate::editor::{Lines, View};
use serde_json::{Value, json};
use std::path::PathBuf;
use std::rc::Rc;

impl Server {
    /// A text without a file goes by its URI.
    fn path(&self, uri: &str) -> PathBuf {
        path_of(uri).map_or_else(|| uri.into(), |path| self.project.texts.real_path(&path))
    }

    /// The file may have been deleted or linked elsewhere since it was opened.
    fn document_path(&self, parameters: &Value) -> Result<PathBuf, Failure> {
        let uri = text_at(&parameters["textDocument"], "uri")?;
        let open = self.uris.open.iter().find(|(_, document)| document.uri == uri);
        Ok(open.map_or_else(|| self.path(uri), |(path, _)| path.clone()))
    }

    pub(super) fn view(&self, parameters: &Value) -> Result<Rc<View>, Failure> {
        let path = self.document_path(parameters)?;
        let failure = || Failure::refused(format!("{path:?} is not open, and cannot be read"));
        self.project.view(&path).ok_or_else(failure)
    }

    pub(super) fn cursor(&self, parameters: &Value) -> Result<(Rc<View>, u32), Failure> {
        let position = position_at(parameters, "position")?;
        let view = self.view(parameters)?;
        let offset = view.offset(position);
        Ok((view, offset))
    }

    pub(super) fn open(&mut self, parameters: &Value) -> Result<(), Failure> {
        let text = text_at(&parameters["textDocument"], "text")?;
        self.set_text(parameters, text.into())
    }

    pub(super) fn change(&mut self, parameters: &Value) -> Result<(), Failure> {
        let text = self.project.texts.open(&self.document_path(parameters)?);
        let mut text = text.ok_or_else(|| Failure::invalid("the document is not open"))?.to_vec();
        for change in list_at(parameters, "contentChanges") {
            let [start, end] = match change["range"] {
                Value::Null => [0, text.len()],
                _ => {
                    let lines = Lines::of(&text);
                    range_at(change, "range")?.map(|position| lines.offset(&text, position))
                }
            };
            text.splice(start..end, text_at(change, "text")?.bytes());
        }
        self.set_text(parameters, text)
    }

    fn set_text(&mut self, parameters: &Value, text: Vec<u8>) -> Result<(), Failure> {
        let path = self.document_path(parameters)?;
        let document = &parameters["textDocument"];
        let uri = text_at(document, "uri")?.to_owned();
        self.project.set_text(&path, Some(text.into()));
        self.uris.open.insert(path.clone(), Document { uri, version: document["version"].clone() });
        self.queue_changed(path);
        Ok(())
    }

    pub(super) fn close(&mut self, parameters: &Value) -> Result<(), Failure> {
        let path = self.document_path(parameters)?;
        self.project.set_text(&path, None);
        self.uris.open.remove(&path);
        self.queue_changed(path);
        Ok(())
    }

    pub(super) fn watch_files(&mut self) {
        if !self.client.can_watch {
            return;
        }
        // A folder that is moved or deleted gives no event for the files in it.
        const CREATED_OR_DELETED: u8 = 1 | 4;
        let watchers = json!([
            {"globPattern": "**/*.{fs,fls}"},
            {"globPattern": "**/package.json"},
            {"globPattern": "**/*", "kind": CREATED_OR_DELETED},
        ]);
        let method = "workspace/didChangeWatchedFiles";
        let registration =
            json!({"id": "files", "method": method, "registerOptions": {"watchers": watchers}});
        let parameters = json!({"registrations": [registration]});
        self.send(
            json!({"id": "watch", "method": "client/registerCapability", "params": parameters}),
        );
    }

    pub(super) fn files_changed(&mut self, parameters: &Value) {
        let uris =
            list_at(parameters, "changes").iter().filter_map(|change| change["uri"].as_str());
        let paths: Vec<_> = uris.map(|uri| self.path(uri)).collect();
        paths.into_iter().for_each(|path| self.note_change_on_disk(path));
    }

    pub(super) fn folders_changed(&mut self, event: &Value) {
        let uris_of =
            |list| list_at(event, list).iter().filter_map(|folder| folder["uri"].as_str());
        self.uris.folders.retain(|(_, uri)| uris_of("removed").all(|removed| removed != uri));
        for uri in uris_of("added").filter(|uri| path_of(uri).is_some()) {
            self.uris.folders.push((self.path(uri), uri.to_owned()));
        }
        let folders = self.uris.folders.iter().map(|(folder, _)| folder.clone());
        self.project.sources.paths = folders.collect();
        self.checker.needs_scan = true;
    }
}
