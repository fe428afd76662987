//! The options as flags.

use clap::{Arg, ArgAction, ArgMatches, Command};

use crate::spec::{Form, Key, Options};

#[derive(Clone, Debug, Default)]
pub(crate) struct OptionArgs(pub(crate) Options);

fn flags() -> impl Iterator<Item = &'static Key> {
    Options::KEYS.iter().filter(|key| !key.placeholder.is_empty())
}

fn flag(key: &'static Key) -> Arg {
    let check = |text: &str| Options::default().set(key.name, text).map(|()| text.to_owned());
    let flag = Arg::new(key.name).long(key.name).help(key.help).help_heading(key.heading);
    let flag = flag.value_name(key.placeholder).value_parser(check);
    match key.forms {
        [Form::Table { .. }] => flag.action(ArgAction::Append),
        [Form::Flag] => flag.num_args(0..=1).require_equals(true).default_missing_value("true"),
        [Form::Whole(..0, _)] => flag.allow_negative_numbers(true),
        _ => flag,
    }
}

impl clap::Args for OptionArgs {
    fn augment_args(command: Command) -> Command {
        command.args(flags().map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for OptionArgs {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut options = Self::default();
        options.update_from_arg_matches(matches)?;
        Ok(options)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        for key in flags() {
            for text in matches.get_many::<String>(key.name).into_iter().flatten() {
                let invalid = |error| {
                    clap::Error::raw(clap::error::ErrorKind::ValueValidation, format!("--{}: {error}\n", key.name))
                };
                self.0.set(key.name, text).map_err(invalid)?;
            }
        }
        Ok(())
    }
}
