//! The words of online play, said by `assets/lang/*/online.json`.

use strum::{EnumIter, IntoStaticStr};

use super::{Parting, Status};
use crate::locale::{Locale, Message};

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Words {
    Host,
    Join,
    HostAGame,
    JoinAGame,
    SendTheCode,
    CopyCode,
    Copied,
    Address,
    TypeAddress,
    BadAddress,
    Reach,
    NobodyYet,
    StopHosting,
    CannotListen,
    PasteTheCode,
    WrongCode,
    Calling,
    Waiting,
    Fetching,
    CatchingUp,
    Returning,
    Unreachable,
    Full,
    OtherVersion,
    HostLeft,
    Lost,
    Garbled,
    Drifting,
    You,
    TheHost,
    Guest,
    Away,
    FreeSeat,
    Leave,
    Keep,
    Asks,
    GoesBack,
    Kills,
    Denied,
    Allow,
    Refuse,
    Came,
    Went,
    HostOnlyWay,
    HostOnly,
    HostChooses,
}

impl Message for Words {
    const CATALOGUE: &'static str = "online";
}

impl Status {
    /// What a guest is waiting for, or why it is over. Nothing, while it plays.
    pub fn tell(&self, locale: Locale) -> Option<String> {
        let plain = |words| locale.say(words).to_owned();
        Some(match self {
            Self::Playing => return None,
            Self::Calling => plain(Words::Calling),
            Self::Waiting => plain(Words::Waiting),
            Self::Fetching(percent) => locale.fill(Words::Fetching, &[percent]),
            Self::CatchingUp(percent) => locale.fill(Words::CatchingUp, &[percent]),
            Self::Returning => plain(Words::Returning),
            Self::Parted(Parting::Unreachable) => plain(Words::Unreachable),
            Self::Parted(Parting::Full) => plain(Words::Full),
            Self::Parted(Parting::Version(theirs, ours)) => {
                locale.fill(Words::OtherVersion, &[theirs, ours])
            }
            Self::Parted(Parting::HostLeft) => plain(Words::HostLeft),
            Self::Parted(Parting::Lost) => plain(Words::Lost),
            Self::Parted(Parting::Garbled(why)) => locale.fill(Words::Garbled, &[why]),
            Self::Parted(Parting::Drifting) => plain(Words::Drifting),
        })
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_language_has_every_word() {
        crate::locale::assert_complete::<super::Words>();
    }
}
