//! QuickJS as the engine. Rust lends it a few primitives, and `embedded.js` makes a host of them.

use super::{INTERRUPTED, SHARED, Session};
use rquickjs::context::EvalOptions;
use rquickjs::{CatchResultExt, Context, Ctx, Function, Object, Runtime};
use serde_json::{Value, json};
use std::ffi::OsString;
use std::io::{self, Write};
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

const HOST: &str = concat!(
    include_str!("format.js"),
    include_str!("timers.js"),
    include_str!("embedded_modules.js"),
    include_str!("embedded.js")
);

/// The process's own stack may be of any size.
const STACK_BYTES: usize = 6 << 20;
const STACK_MARGIN: usize = 2 << 20;

struct Engine(Context);

/// The engine, on a thread of its own. QuickJS measures its depth from the place where it was made,
/// so every request must run on that same stack.
struct Embedded {
    requests: Sender<String>,
    replies: Receiver<io::Result<Option<u8>>>,
}

pub(in crate::cli) fn run(plan: &Value, arguments: &[OsString]) -> io::Result<u8> {
    let arguments: Vec<_> = arguments.iter().map(|argument| argument.to_string_lossy()).collect();
    let request = json!({"main": plan["main"], "scripts": plan["scripts"], "arguments": arguments});
    Ok(start()?.request(&request)?.unwrap_or_default())
}

pub(in crate::cli) fn start() -> io::Result<Box<dyn Session>> {
    let (requests, asked) = mpsc::channel();
    let (answers, replies) = mpsc::channel();
    let serve_all = move || match Engine::new() {
        Ok(engine) => asked.iter().try_for_each(|request| answers.send(engine.serve(request))),
        Err(error) => answers.send(Err(error)),
    };
    thread::Builder::new().stack_size(STACK_BYTES + STACK_MARGIN).spawn(serve_all)?;
    Ok(Box::new(Embedded { requests, replies }))
}

impl Session for Embedded {
    fn request(&mut self, request: &Value) -> io::Result<Option<u8>> {
        // If the engine could not start, its reply says why.
        let _ = self.requests.send(request.to_string());
        self.replies.recv().map_err(io::Error::other)?
    }
}

fn evaluate<'js>(
    ctx: Ctx<'js>,
    code: String,
    file: String,
) -> rquickjs::Result<rquickjs::Value<'js>> {
    let mut options = EvalOptions::default();
    options.strict = false;
    options.filename = Some(file);
    ctx.eval_with_options(code, options)
}

fn run_jobs(ctx: Ctx<'_>) -> rquickjs::Result<()> {
    ctx.drain_jobs().or_else(|error| Err(ctx.throw(error.into_value(&ctx)?)))
}

fn write(is_error: bool, text: String) {
    let result = if is_error {
        io::stderr().write_all(text.as_bytes())
    } else {
        io::stdout().write_all(text.as_bytes())
    };
    // Nobody is reading any more, as in `asyncify run a.fs | head`.
    if result
        .and_then(|()| io::stdout().flush())
        .is_err_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
    {
        std::process::exit(0);
    }
}

fn primitives<'js>(ctx: &Ctx<'js>) -> rquickjs::Result<Object<'js>> {
    let native = Object::new(ctx.clone())?;
    native.set("evaluate", Function::new(ctx.clone(), evaluate)?)?;
    native.set("write", Function::new(ctx.clone(), write)?)?;
    native.set("runJobs", Function::new(ctx.clone(), run_jobs)?)?;
    native.set(
        "sleep",
        Function::new(ctx.clone(), |milliseconds: f64| {
            thread::sleep(Duration::from_secs_f64(milliseconds / 1e3))
        })?,
    )?;
    native.set(
        "isInterrupted",
        Function::new(ctx.clone(), || INTERRUPTED.load(Ordering::Relaxed))?,
    )?;
    native.set(
        "exit",
        Function::new(ctx.clone(), |status: i32| -> () { std::process::exit(status) })?,
    )?;
    let variables = std::env::vars_os().map(|(name, value)| {
        (name.to_string_lossy().into_owned(), value.to_string_lossy().into_owned())
    });
    native.set("environment", variables.collect::<std::collections::BTreeMap<_, _>>())?;
    native.set("folder", std::env::current_dir().unwrap_or_default().to_string_lossy().as_ref())?;
    Ok(native)
}

impl Engine {
    fn new() -> io::Result<Self> {
        let runtime = Runtime::new().map_err(io::Error::other)?;
        runtime.set_max_stack_size(STACK_BYTES);
        runtime.set_interrupt_handler(Some(Box::new(|| INTERRUPTED.load(Ordering::Relaxed))));
        runtime.set_host_promise_rejection_tracker(Some(Box::new(
            |ctx, promise, reason, is_handled| {
                let _ = ctx.globals().get("$noteRejection").and_then(|note: Function<'_>| {
                    note.call::<_, ()>((promise, reason, is_handled))
                });
            },
        )));
        let context = Context::full(&runtime).map_err(io::Error::other)?;
        context.with(|ctx| {
            let host = evaluate(
                ctx.clone(),
                format!("(function (native) {{{SHARED}{HOST}}})"),
                "<asyncify>".into(),
            );
            let installed = host
                .and_then(|host| host.get::<Function<'_>>()?.call::<_, ()>((primitives(&ctx)?,)));
            installed.catch(&ctx).map_err(|error| io::Error::other(error.to_string()))
        })?;
        Ok(Self(context))
    }

    fn serve(&self, request: String) -> io::Result<Option<u8>> {
        self.0.with(|ctx| {
            let served = ctx
                .globals()
                .get("$serve")
                .and_then(|serve: Function<'_>| serve.call::<_, Option<i32>>((request,)));
            match served.catch(&ctx) {
                Ok(status) => Ok(status.map(|status| status as u8)),
                Err(_) if INTERRUPTED.load(Ordering::Relaxed) => Ok(None),
                Err(error) => Err(io::Error::other(error.to_string())),
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cli::engine::{Script, listed};

    fn evaluation(code: &str) -> Value {
        json!({"evaluate": listed(vec![Script::plain("entry".as_ref(), code)])})
    }

    #[test]
    fn the_stack_limit_holds_whatever_is_mapped_between_requests() {
        let mut session = start().unwrap();
        let recursion = "function deeper() { $scope.depth++; deeper(); }
            $scope.depth = 0;
            try { deeper(); } catch (error) { process.exitCode = $scope.depth > 500 ? 7 : 8; }
            $done();";
        // This takes the place of any stack that the engine has given up.
        stacker::grow(STACK_BYTES + STACK_MARGIN, || {
            assert_eq!(session.request(&evaluation(recursion)).unwrap(), None);
            assert_eq!(session.request(&json!({"finish": true})).unwrap(), Some(7));
        });
    }
}
