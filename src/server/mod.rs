//! The language server. It is handed bytes and gives bytes, so that it runs in any host.
//!
//! Requests are answered as they come. Diagnostics are made in the pauses, one file at a time.

mod checking;
mod completing;
mod diagnostics;
mod documents;
mod editing;
mod framing;
mod navigating;
mod protocol;
mod showing;
mod typed;
mod uris;

pub(crate) use framing::{Inbox, framed};
pub(crate) use typed::StartHelper;

use crate::editor::Project;
use checking::Checker;
use protocol::Failure;
use serde_json::{Value, json};
use typed::Types;
use uris::Uris;

pub(crate) struct Server {
    project: Project,
    checker: Checker,
    types: Types,
    uris: Uris,
    client: Client,
    phase: Phase,
    inbox: Inbox,
    outbox: String,
}

/// What the editor has said of itself.
#[derive(Default)]
struct Client {
    takes_snippets: bool,
    can_watch: bool,
    /// It colours keywords, literals and comments by itself.
    has_grammar: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Starting,
    Serving,
    ShutDown,
    Exited(u8),
}

impl Server {
    pub fn new(project: Project, start_helper: Option<StartHelper>) -> Self {
        Self {
            project,
            checker: Checker::default(),
            types: Types::new(start_helper),
            uris: Uris::default(),
            client: Client::default(),
            phase: Phase::Starting,
            inbox: Inbox::default(),
            outbox: String::new(),
        }
    }

    /// Takes the next bytes of the input, which may end anywhere.
    pub fn receive(&mut self, bytes: &[u8]) {
        self.inbox.add(bytes);
        while self.exit_status().is_none()
            && let Some(body) = self.inbox.next_message()
        {
            match serde_json::from_str(&String::from_utf8_lossy(&body)) {
                Ok(message) => self.handle(message),
                Err(error) => self.reply(&Value::Null, Err(Failure::not_json(&error))),
            }
        }
    }

    /// For the notification, and for the end of the input.
    pub fn exit(&mut self) {
        self.phase = Phase::Exited(u8::from(self.phase != Phase::ShutDown));
    }

    pub fn exit_status(&self) -> Option<u8> {
        if let Phase::Exited(status) = self.phase { Some(status) } else { None }
    }

    pub fn has_work(&self) -> bool {
        self.phase == Phase::Serving && (self.checker.has_work() || self.types.has_work())
    }

    pub fn take_output(&mut self) -> String {
        std::mem::take(&mut self.outbox)
    }

    fn send(&mut self, mut message: Value) {
        message["jsonrpc"] = "2.0".into();
        self.outbox += &framing::framed(&message.to_string());
    }

    fn log(&mut self, error: &str) {
        self.send(json!({"method": "window/logMessage", "params": {"type": 1, "message": error}}));
    }

    /// The result is JSON.
    fn reply(&mut self, id: &Value, answer: Result<String, Failure>) {
        let (key, value) = match answer {
            Ok(result) => ("result", result),
            Err(Failure { code, cause }) => {
                ("error", json!({"code": code, "message": cause}).to_string())
            }
        };
        self.outbox +=
            &framing::framed(&format!(r#"{{"jsonrpc":"2.0","id":{id},"{key}":{value}}}"#));
    }

    fn handle(&mut self, message: Value) {
        self.project.doubt_closed_files();
        let parameters = &message["params"];
        let is_reply = message.get("result").or(message.get("error")).is_some();
        match (message["method"].as_str(), message.get("id")) {
            (Some(method), Some(id)) => {
                let answer = self.request(method, parameters);
                self.reply(id, answer);
            }
            (Some("exit"), None) => self.exit(),
            (Some(method), None) if self.phase == Phase::Serving => {
                if let Err(failure) = self.notification(method, parameters) {
                    self.log(&format!("{method}: {}", failure.cause));
                }
            }
            (None, _) if !is_reply => {
                self.reply(&message["id"], Err(Failure::invalid("a message needs a method")));
            }
            _ => {}
        }
    }

    fn request(&mut self, method: &str, parameters: &Value) -> Result<String, Failure> {
        match (self.phase, method) {
            (Phase::Starting, "initialize") => return Ok(self.initialize(parameters).to_string()),
            (Phase::Starting, _) => return Err(Failure::too_early()),
            (Phase::Serving, "initialize") => return Err(Failure::invalid("it is initialized")),
            (Phase::Serving, _) => {}
            _ => return Err(Failure::invalid("the server has been shut down")),
        }
        let result = match method {
            "shutdown" => {
                self.phase = Phase::ShutDown;
                Ok(Value::Null)
            }
            "textDocument/definition" => self.definition(parameters),
            "textDocument/references" => self.references(parameters),
            "textDocument/documentHighlight" => self.highlights(parameters),
            "textDocument/documentSymbol" => self.document_symbols(parameters),
            "workspace/symbol" => self.workspace_symbols(parameters),
            "textDocument/completion" => self.completion(parameters),
            "textDocument/signatureHelp" => self.signature_help(parameters),
            "textDocument/hover" => self.hover(parameters),
            "textDocument/foldingRange" => self.folding(parameters),
            "textDocument/semanticTokens/full" | "textDocument/semanticTokens/range" => {
                return self.semantic_tokens(parameters);
            }
            "asyncify/javascript" => self.javascript(parameters),
            "textDocument/prepareRename" => self.prepare_rename(parameters),
            "textDocument/rename" => self.rename(parameters),
            "textDocument/formatting" => self.formatting(parameters),
            "textDocument/codeAction" => self.code_actions(parameters),
            _ => Err(Failure::unknown_method(method)),
        };
        Ok(result?.to_string())
    }

    fn notification(&mut self, method: &str, parameters: &Value) -> Result<(), Failure> {
        match method {
            "initialized" => self.watch_files(),
            "textDocument/didOpen" => self.open(parameters)?,
            "textDocument/didChange" => self.change(parameters)?,
            "textDocument/didClose" => self.close(parameters)?,
            "workspace/didChangeWatchedFiles" => self.files_changed(parameters),
            "workspace/didChangeWorkspaceFolders" => self.folders_changed(&parameters["event"]),
            _ => {}
        }
        Ok(())
    }

    fn initialize(&mut self, parameters: &Value) -> Value {
        let is_set = |pointer| parameters.pointer(pointer) == Some(&Value::Bool(true));
        self.client = Client {
            takes_snippets: is_set(
                "/capabilities/textDocument/completion/completionItem/snippetSupport",
            ),
            can_watch: is_set("/capabilities/workspace/didChangeWatchedFiles/dynamicRegistration"),
            has_grammar: is_set("/initializationOptions/hasGrammar"),
        };
        self.phase = Phase::Serving;
        let folders = match &parameters["workspaceFolders"] {
            Value::Array(folders) if !folders.is_empty() => folders.clone(),
            _ => vec![json!({"uri": parameters["rootUri"]})],
        };
        self.folders_changed(&json!({"added": folders}));
        json!({
            "serverInfo": {"name": "asyncify", "version": env!("CARGO_PKG_VERSION")},
            "capabilities": capabilities(),
        })
    }
}

fn capabilities() -> Value {
    const INCREMENTAL: u8 = 2;
    json!({
        "positionEncoding": "utf-16",
        "textDocumentSync": {"openClose": true, "change": INCREMENTAL},
        "workspace": {"workspaceFolders": {"supported": true, "changeNotifications": true}},
        "definitionProvider": true,
        "referencesProvider": true,
        "documentHighlightProvider": true,
        "documentSymbolProvider": true,
        "workspaceSymbolProvider": true,
        "completionProvider": {"triggerCharacters": [".", "/", "'", "\""]},
        "signatureHelpProvider": {"triggerCharacters": ["(", ","]},
        "hoverProvider": true,
        "foldingRangeProvider": true,
        "semanticTokensProvider": {"legend": showing::legend(), "full": true, "range": true},
        "renameProvider": {"prepareProvider": true},
        "documentFormattingProvider": true,
        "codeActionProvider": {"codeActionKinds": [editing::QUICK_FIX, editing::FIX_ALL]},
    })
}
