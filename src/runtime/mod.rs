//! The run-time helpers. Each `.js` file here is written at the end of the output if it is used.
//! They hold only declarations that JavaScript hoists, so the program can come first.

use std::cell::Cell;

/// The comment above the helpers.
pub(crate) const HEADING: &str = "// Run-time support, written by asyncify.";

macro_rules! helpers {
    ($($file:ident $(needs [$($needed:ident),*])?: $($helper:ident $name:literal),*;)*) => {
        #[derive(Clone, Copy)]
        #[allow(non_camel_case_types)]
        enum File { $($file),* }

        const FILES: &[&str] = &[$(include_str!(concat!(stringify!($file), ".js"))),*];

        impl File {
            fn needs(self) -> &'static [File] {
                match self { $(File::$file => &[$($(File::$needed),*)?]),* }
            }
        }

        #[derive(Clone, Copy)]
        pub(crate) enum Helper { $($($helper,)*)* }

        impl Helper {
            fn definition(self) -> (File, &'static str) {
                match self { $($(Helper::$helper => (File::$file, $name),)*)* }
            }
        }
    };
}

helpers! {
    task needs [stack, uncaught]:
        Task "$Task", Start "$start", Wait "$wait", Resume "$resume", Jump "$jump",
        Departure "$Departure";
    guarded needs [task]: ;
    stack: ;
    launch needs [task]: Launch "$launch";
    replay needs [task]: Replay "$replay";
    same: ;
    inside needs [replay, same]: Enter "$enter", Leaves "$leaves";
    once needs [uncaught]: Once "$once";
    uncaught needs [tick]: ;
    thenable needs [task]: Await "$await";
    await_call needs [thenable]: StandIn "$standIn", AwaitCall "$awaitCall";
    trace: Trace "$trace";
    tick: Tick "$tick";
    fan_out needs [task, key_text, held]: FanOut "$fanOut";
    held: ;
    all needs [fan_out]: All "$all";
    scope needs [guarded, same]: ;
    bound needs [scope]: CloseBound "$closeBound";
    within needs [bound]: Within "$within";
    signal: Signal "$signal";
    race needs [bound, fan_out, guarded]: Race "$race";
    generator needs [task, items]: Generator "$Generator", Yield "$yield";
    iterator needs [generator]: Iterator "$iterator";
    yield_all needs [generator, iterator_of]: YieldAll "$yieldAll";
    async_iterator needs [generator, thenable, is_thenable, guarded]:
        AsyncIterator "$asyncIterator";
    async_yield needs [async_iterator]: AsyncYield "$asyncYield";
    async_yield_all needs [async_yield, feed]: AsyncYieldAll "$asyncYieldAll";
    feed needs [stream_feed, iterator_of, guarded]: OpenFeed "$openFeed", CloseFeed "$closeFeed";
    stream_feed needs [thenable, is_thenable]: ;
    intake needs [feed]: Intake "$intake";
    iterator_of needs [entry]: ;
    is_thenable: ;
    items: Items "$items", More "$more", Close "$close", Abandon "$abandon";
    key_text needs [items]: KeyText "$keyText";
    take needs [entry]: Take "$take";
    stride: Stride "$stride";
    slice: Slice "$slice";
    default_export: Default "$default";
    owns: Owns "$owns";
    object needs [field, key]: Object "$object";
    own_key: OwnKey "$ownKey";
    constructor_of needs [construct]: ConstructorOf "$constructorOf";
    class: Class "$class";
    members: Members "$members";
    field: Field "$field";
    entry needs [items]: Entry "$entry";
    spread needs [entry]: Spread "$spread";
    flatten: Flatten "$flatten";
    pull needs [spread]: Puller "$puller";
    key: Key "$propertyKey";
    merge needs [field]: Merge "$merge";
    omit needs [merge, key]: Omit "$omit";
    construct: Construct "$construct";
    given: WithCallback "$withCallback";
    power: Power "$power";
    big_integer: BigInteger "$bigInt";
    texts: Texts "$texts";
    import_meta: ImportMeta "$importMeta";
    moved: Moved "$moved";
    latch: Latch "$latch";
    load_later: LoadLater "$loadLater";
    import_all: ImportAll "$importAll";
    namespace: Namespace "$namespace";
    inherit needs [construct]: Initializer "$initializer", Instance "$instance", Either "$either";
}

impl Helper {
    #[cfg(feature = "commands")]
    pub fn name(self) -> &'static str {
        self.definition().1
    }
}

/// The helper files that one output needs, a bit for each.
#[derive(Default)]
pub(crate) struct Helpers(Cell<u128>);

impl Helpers {
    /// Notes that the helper is used, and gives its name.
    pub fn require(&self, helper: Helper) -> &'static str {
        let (file, name) = helper.definition();
        self.include(file);
        name
    }

    fn include(&self, file: File) {
        let bit = 1 << file as u128;
        if self.0.replace(self.0.get() | bit) & bit != 0 {
            return;
        }
        for &needed in file.needs() {
            self.include(needed);
        }
    }

    /// Appends the helpers without their comments, which are for this project's readers.
    pub fn write(&self, code: &mut String, indent: usize) {
        let margin = "  ".repeat(indent);
        if self.0.get() != 0 {
            code.extend(["\n", &margin, HEADING]);
        }
        for (_, text) in
            FILES.iter().enumerate().filter(|(index, _)| self.0.get() & 1 << index != 0)
        {
            code.push('\n');
            for line in text.lines().filter(|line| !line.trim_start().starts_with(['/', '*'])) {
                if !(line.is_empty() && code.ends_with("\n\n")) {
                    code.extend([if line.is_empty() { "" } else { &margin }, line, "\n"]);
                }
            }
        }
    }
}
