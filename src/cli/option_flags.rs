//! The flags for the compiler's own options, made from their one definition.

use crate::Options;
use crate::options::{Description, Flag, Given, Refusal, Shape, descriptions};
use clap::builder::{PossibleValuesParser, ValueParser};
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, value_parser};
use std::ffi::OsString;

pub struct OptionFlags(ArgMatches);

impl OptionFlags {
    pub fn read(&self) -> Result<Options, Refusal> {
        Options::from_given(|option| self.value_of(option))
    }

    pub fn chooses_format(&self) -> bool {
        self.0.contains_id("format") || self.0.contains_id("exportPoint")
    }

    /// The flags that go with every subcommand, as they were given.
    pub fn shared_words(&self) -> Vec<String> {
        let mut words = Vec::new();
        for option in descriptions() {
            let Some(flag) = option.flag.filter(|flag| flag.is_global) else { continue };
            if option.shape == Shape::Switch {
                words.extend(self.0.get_flag(option.name).then(|| format!("--{}", flag.long)));
            } else if option.name != "syntax" {
                let values = self.0.get_raw(option.name).into_iter().flatten();
                words.extend(values.map(|value| format!("--{}={}", flag.long, value.display())));
            }
        }
        words
    }

    fn value_of(&self, option: &Description) -> Option<Given> {
        option.flag?;
        let mut words = self.0.get_raw(option.name)?.map(OsString::from);
        match option.shape {
            Shape::Switch => Some(Given::Switch(self.0.get_flag(option.name))),
            Shape::Number => self.0.get_one(option.name).copied().map(Given::Number),
            Shape::Text | Shape::OneOf(_) => words.next().map(Given::Text),
            Shape::Names | Shape::Paths => Some(Given::List(words.collect())),
        }
    }
}

fn argument(option: &Description, flag: Flag) -> Arg {
    let plain = Arg::new(option.name)
        .long(flag.long)
        .short(flag.short)
        .global(flag.is_global)
        .help(option.about.trim_end_matches('.'));
    let valued = || plain.clone().value_name(flag.value_name);
    match option.shape {
        Shape::Switch => plain.action(ArgAction::SetTrue),
        Shape::Number => valued().value_parser(value_parser!(i64)).allow_negative_numbers(true),
        Shape::Text => valued(),
        Shape::Names => valued().action(ArgAction::Append).value_delimiter(':'),
        Shape::Paths => valued().action(ArgAction::Append).value_parser(ValueParser::path_buf()),
        Shape::OneOf(names) => valued().value_parser(PossibleValuesParser::new(names)),
    }
}

impl Args for OptionFlags {
    fn augment_args(command: Command) -> Command {
        command
            .args(descriptions().iter().filter_map(|option| Some(argument(option, option.flag?))))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for OptionFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self(matches.clone()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        self.0 = matches.clone();
        Ok(())
    }
}
