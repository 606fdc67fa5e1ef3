//! `check --types`, `--declaration`, and the content mapper.

use super::{Failed, Input, Invocation, Next};
use crate::diagnostic::catalogue;
use crate::files::{Action, Job, JobRunner, Outcome};
use crate::loader::resolved;
use crate::server::{Inbox, framed};
use crate::typescript::{self, Mapper, Program, Setup, TypedFile, Views, type_errors};
use crate::{Diagnostic, Extension, Options, Span};
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

type Failure = Box<Diagnostic>;

/// The jobs that share a TypeScript and its settings.
struct Group<'j> {
    jobs: Vec<&'j Job>,
    program: Program,
}

impl Invocation {
    pub(super) fn find_typescript<'j>(
        &self,
        jobs: impl Iterator<Item = &'j Job>,
    ) -> Result<BTreeMap<Setup, Vec<&'j Job>>, Failure> {
        let files = self.host.files();
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for job in jobs {
            let setup = Setup::of(&resolved(&job.input, &*files), &*files);
            groups
                .entry(setup.map_err(|problem| problem.about(&job.input))?)
                .or_default()
                .push(job);
        }
        Ok(groups)
    }

    /// A file that cannot be read has been reported.
    fn groups<'j>(
        &self,
        jobs: impl Iterator<Item = &'j Job>,
        runner: &JobRunner,
        input: &[u8],
    ) -> Result<Vec<Group<'j>>, Failure> {
        let options_of = |path: &Path| options_for(path, runner);
        let typed = |job: &Job| {
            let bytes = if job.input == Path::new("-") {
                Ok(input.to_vec())
            } else {
                runner.files.read(&job.input)
            };
            TypedFile::new(
                bytes.unwrap_or_default(),
                &options_of(&resolved(&job.input, &*runner.files)),
            )
        };
        let mut views = Views::default();
        let groups = self.find_typescript(jobs)?.into_iter().map(|(setup, jobs)| {
            let roots = jobs.iter().map(|job| typed(job)).collect();
            Group { program: views.program(setup, roots, &options_of), jobs }
        });
        Ok(groups.collect())
    }

    fn ask(&self, group: &Group<'_>, query: Value) -> Result<Value, Failure> {
        let answer = || {
            let mut helper = self.host.start_helper(typescript::SCRIPT)?;
            helper.send(&group.program.line(query))?;
            loop {
                if let Some(answer) = helper.receive(Duration::from_secs(60))? {
                    return std::io::Result::Ok(answer);
                }
            }
        };
        let answer = answer().map_err(|error| format!("cannot run Node: {error}"));
        answer.and_then(|answer| typescript::result_of(&answer)).map_err(|cause| {
            Box::new(
                catalogue::typescript_failed(Span::default(), &cause).about(&group.jobs[0].input),
            )
        })
    }

    /// `input` is the text for the job `-`.
    pub(super) fn check_types(&self, jobs: &[Job], runner: &JobRunner, input: &[u8]) -> Outcome {
        let mut diagnostics = Vec::new();
        let checked = self.groups(jobs.iter(), runner, input).and_then(|groups| {
            groups.iter().try_for_each(|group| {
                let result = self.ask(group, json!({"action": "check"}))?;
                if result["hasNode"] == false {
                    self.remark("note: Node's own modules are not checked without `@types/node`");
                }
                let errors = type_errors(&group.program, &result);
                diagnostics.extend(errors.into_iter().map(|error| named_as_given(error, group)));
                Ok(())
            })
        });
        diagnostics.extend(checked.err().map(|failure| *failure));
        Outcome { diagnostics, ..Outcome::default() }
    }

    /// Writes or verifies the declarations of jobs that have compiled.
    pub(super) fn declare<'j>(
        &self,
        jobs: impl Iterator<Item = &'j Job>,
        runner: &JobRunner,
    ) -> Outcome {
        let mut diagnostics = Vec::new();
        let declared = self.groups(jobs, runner, &[]).and_then(|groups| {
            groups.iter().try_for_each(|group| {
                let extension = runner.options_for(group.jobs[0]).out_extension.unwrap_or_default();
                let texts =
                    self.ask(group, json!({"action": "declare", "extension": extension.name()}))?;
                for (job, text) in group.jobs.iter().zip(texts.as_array().into_iter().flatten()) {
                    let path = job.output.as_deref().map(declaration_path).unwrap_or_default();
                    let text = text.as_str().unwrap_or_default();
                    match runner.action {
                        Action::Verify => diagnostics.extend(runner.verify(&path, text)),
                        _ => runner
                            .write(&[(path, text.to_owned())], std::slice::from_ref(&job.input))?,
                    }
                }
                Ok(())
            })
        });
        diagnostics.extend(declared.err().map(|failure| *failure));
        Outcome { diagnostics, ..Outcome::default() }
    }

    pub(super) fn map_content(&self, declarations: &Path) -> Result<(), Failed> {
        let runner = self.runner(Action::Check);
        let mapper = Mapper { declarations: resolved(declarations, &*runner.files) };
        let host = self.host.clone();
        let mut inbox = Inbox::default();
        self.listen(move |input| {
            let Input::Bytes(bytes) = input else { return Next::Exit(0) };
            inbox.add(bytes);
            while let Some(body) = inbox.next_message() {
                let request: Value = serde_json::from_slice(&body).unwrap_or_default();
                let Some((method, id)) = request["method"].as_str().zip(request.get("id")) else {
                    continue;
                };
                let result =
                    mapper.answer(method, &request["params"], &|path| options_for(path, &runner));
                let reply = json!({"jsonrpc": "2.0", "id": id, "result": result});
                if host.print(&framed(&reply.to_string())).is_err() {
                    return Next::Exit(1);
                }
            }
            Next::Wait
        })
    }
}

fn options_for(path: &Path, runner: &JobRunner) -> Options {
    runner.options_for(&Job { input: path.to_owned(), output: None })
}

/// TypeScript was given real paths.
fn named_as_given(mut error: Diagnostic, group: &Group<'_>) -> Diagnostic {
    let Program { roots, files, .. } = &group.program;
    let mut given = roots.iter().zip(&group.jobs);
    if let Some((_, job)) = given.find(|(root, _)| files[*root].source.path == error.file) {
        error.file.clone_from(&job.input);
    }
    error
}

fn declaration_path(output: &Path) -> std::path::PathBuf {
    match Extension::of(output) {
        Some(Extension::Cjs) => output.with_extension("d.cts"),
        Some(Extension::Mjs) => output.with_extension("d.mts"),
        Some(Extension::Js) => output.with_extension("d.ts"),
        None => output.with_added_extension("d.ts"),
    }
}
