//! The run-time helpers. An output gets those parts of the `.js` files here that it can reach.
//! They hold only declarations that JavaScript hoists, so the program can come first.

mod catalogue;
pub(crate) mod sharing;

use catalogue::CATALOGUE;
use std::sync::atomic::{AtomicBool, Ordering};

/// The comment above the helpers.
pub(crate) const HEADING: &str = "// Run-time support, written by asyncify.";

macro_rules! helpers {
    ($($helper:ident $name:literal,)*) => {
        /// A helper that generated code names.
        #[derive(Clone, Copy)]
        pub(crate) enum Helper { $($helper),* }

        const NAMES: &[&str] = &[$($name),*];
    };
}

helpers! {
    Host "$host",
    Task "$Task", Start "$start", Run "$run", Fail "$fail", Tail "$tail", TracedTail "$tracedTail",
    Wait "$wait", Resume "$resume", Jump "$jump", Departure "$Departure", Launch "$launch",
    Replay "$replay", Enter "$enter", Leaves "$leaves", Once "$once", Await "$await",
    StandIn "$standIn", AwaitCall "$awaitCall", Trace "$trace", Tick "$tick", FanOut "$fanOut",
    All "$all", CloseBound "$closeBound", Within "$within", Signal "$signal", Race "$race",
    Generator "$Generator", Yield "$yield", Iterator "$iterator", YieldAll "$yieldAll",
    AsyncIterator "$asyncIterator", AsyncYield "$asyncYield", AsyncYieldAll "$asyncYieldAll",
    OpenFeed "$openFeed", CloseFeed "$closeFeed", Intake "$intake", Items "$items", More "$more",
    Close "$close", Abandon "$abandon", KeyText "$keyText", Take "$take", Stride "$stride",
    Slice "$slice", Default "$default", Owns "$owns", Object "$object", OwnKey "$ownKey",
    ConstructorOf "$constructorOf", Class "$class", Members "$members", Field "$field",
    Entry "$entry", Spread "$spread", Flatten "$flatten", Puller "$puller", Key "$propertyKey",
    Merge "$merge", Omit "$omit", Construct "$construct", WithCallback "$withCallback",
    Power "$power", BigInteger "$bigInt", Texts "$texts", ImportMeta "$importMeta", Moved "$moved",
    Latch "$latch", LoadLater "$loadLater", ImportAll "$importAll", Namespace "$namespace",
    Initializer "$initializer", Instance "$instance", Either "$either",
}

impl Helper {
    pub fn name(self) -> &'static str {
        NAMES[self as usize]
    }
}

/// The helpers that some code names. Its functions may be compiled side by side.
pub(crate) struct Helpers([AtomicBool; NAMES.len()]);

impl Default for Helpers {
    fn default() -> Self {
        Self([const { AtomicBool::new(false) }; NAMES.len()])
    }
}

impl Helpers {
    /// Notes that the helper is used, and gives its name.
    pub fn require(&self, helper: Helper) -> &'static str {
        let is_used = &self.0[helper as usize];
        // Threads that only read do not fight over the cache line.
        if !is_used.load(Ordering::Relaxed) {
            is_used.store(true, Ordering::Relaxed);
        }
        helper.name()
    }

    pub fn names(&self) -> Vec<&'static str> {
        let used = NAMES.iter().zip(&self.0).filter(|(_, used)| used.load(Ordering::Relaxed));
        used.map(|(name, _)| *name).collect()
    }
}

/// Appends the helpers of these names, and all that they can reach.
pub(crate) fn write(names: &[&str], code: &mut String, indent: usize) {
    if names.is_empty() {
        return;
    }
    let margin = "  ".repeat(indent);
    let is_reached = reached_from(names);
    code.extend(["\n", &margin, HEADING]);
    for helper in (0..is_reached.len()).filter(|&helper| is_reached[helper]) {
        code.push('\n');
        for line in CATALOGUE.lines(helper) {
            if line.companion.is_none_or(|companion| is_reached[companion]) {
                code.extend([&margin, line.code, "\n"]);
            }
        }
    }
}

/// By the index of each helper.
fn reached_from(names: &[&str]) -> Vec<bool> {
    let mut is_reached = vec![false; CATALOGUE.definitions.len()];
    let mut due: Vec<_> = names.iter().filter_map(|name| CATALOGUE.index(name)).collect();
    let mut undecided = Vec::new();
    while let Some(helper) = due.pop() {
        if std::mem::replace(&mut is_reached[helper], true) {
            continue;
        }
        undecided.extend(CATALOGUE.lines(helper));
        let is_written =
            |line: &mut &catalogue::Line| line.companion.is_none_or(|other| is_reached[other]);
        for line in undecided.extract_if(.., is_written) {
            due.extend(&line.needs);
        }
    }
    is_reached
}
