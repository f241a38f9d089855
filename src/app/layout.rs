//! What is printed on the keys. A `Key` is a place, so that walking is the same on every keyboard,
//! and this finds the letter there, for shortcuts and for naming keys on the screen.

use super::Key;

/// What a key types with nothing else held.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Legend {
    Letter(char),
    /// An accent for the next letter.
    Dead(char),
}

/// With no legends, it is the US layout.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Layout(Vec<(Key, Legend)>);

/// The legends that name a key on the screen. Keyboards for other scripts bear US letters as well.
const NAMES: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZÀÁÄÅÆÇÈÉÌÍÑÒÓÖØÙÚÜ,.;:!-+=*#$<>/\\[]()'";

/// The US legends of `Layout::PLACES`.
const US: &str = "1234567890-=qwertyuiop[]asdfghjkl;'`\\zxcvbnm,./";

impl Layout {
    /// The keys that layouts differ in, row by row.
    #[rustfmt::skip]
    pub const PLACES: [Key; 47] = {
        use Key::*;
        [
            Key1, Key2, Key3, Key4, Key5, Key6, Key7, Key8, Key9, Key0, Minus, Equal,
            Q, W, E, R, T, Y, U, I, O, P, LeftBracket, RightBracket,
            A, S, D, F, G, H, J, K, L, Semicolon, Apostrophe, GraveAccent,
            Backslash, Z, X, C, V, B, N, M, Comma, Period, Slash,
        ]
    };

    /// From the legend of each of `PLACES`, in order.
    pub fn new(legends: impl IntoIterator<Item = Option<Legend>>) -> Self {
        let places = Self::PLACES.into_iter().zip(legends);
        Self(places.filter_map(|(place, legend)| Some((place, legend?))).collect())
    }

    /// The key that `place` is in a shortcut: the one with its letter, or else its own self, unless
    /// another place has that letter.
    pub fn shortcut(&self, place: Key) -> Option<Key> {
        let is_elsewhere = || self.0.iter().any(|&(_, legend)| us_key(legend) == Some(place));
        match self.legend(place) {
            None => Some(place),
            Some(legend) => us_key(legend).or_else(|| (!is_elsewhere()).then_some(place)),
        }
    }

    /// What is printed on a key, where that can be shown. The top row always goes by its digits.
    pub fn name(&self, place: Key) -> Option<&'static str> {
        let Legend::Letter(letter) = self.legend(place)? else { return None };
        let is_digit = Self::PLACES[..10].contains(&place);
        let capital = letter.to_uppercase().to_string();
        NAMES.matches(&capital).next().filter(|_| !is_digit)
    }

    /// Whether it has a key for the acute accent.
    pub fn has_accents(&self) -> bool {
        self.0.iter().any(|(_, legend)| matches!(legend, Legend::Dead('´' | '\'')))
    }

    fn legend(&self, place: Key) -> Option<Legend> {
        self.0.iter().find(|(own, _)| *own == place).map(|&(_, legend)| legend)
    }
}

fn us_key(legend: Legend) -> Option<Key> {
    match legend {
        Legend::Letter('+') => Some(Key::KpAdd),
        Legend::Letter(letter) => US.find(letter.to_ascii_lowercase()).map(|at| Layout::PLACES[at]),
        Legend::Dead(_) => None,
    }
}

#[cfg(test)]
impl Layout {
    fn of(legends: &str) -> Self {
        let legend = |it| if "´`^".contains(it) { Legend::Dead(it) } else { Legend::Letter(it) };
        assert_eq!(legends.chars().count(), Self::PLACES.len());
        Self::new(legends.chars().map(legend).map(Some))
    }

    pub fn spanish() -> Self {
        Self::of("1234567890'¡qwertyuiop`+asdfghjklñ´ºçzxcvbnm,.-")
    }

    pub fn french() -> Self {
        Self::of("&é\"'(-è_çà)=azertyuiop^$qsdfghjklmù²*wxcvbn,;:!")
    }

    pub fn german() -> Self {
        Self::of("1234567890ß´qwertzuiopü+asdfghjklöä^#yxcvbnm,.-")
    }

    pub fn russian() -> Self {
        Self::of("1234567890-=йцукенгшщзхъфывапролджэё\\ячсмитьбю.")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shortcuts_go_by_the_letter() {
        assert_eq!(Layout::german().shortcut(Key::Y), Some(Key::Z));
        assert_eq!(Layout::german().shortcut(Key::Slash), Some(Key::Minus));
        assert_eq!(Layout::spanish().shortcut(Key::RightBracket), Some(Key::KpAdd));
        let french = [Key::Q, Key::W, Key::Semicolon].map(|it| Layout::french().shortcut(it));
        assert_eq!(french, [Key::A, Key::Z, Key::M].map(Some));
    }

    #[test]
    fn they_go_by_place_only_where_no_key_has_the_letter() {
        assert_eq!(Layout::russian().shortcut(Key::S), Some(Key::S));
        assert_eq!(Layout::french().shortcut(Key::Key1), Some(Key::Key1));
        assert_eq!(Layout::german().shortcut(Key::Minus), None);
    }

    #[test]
    fn every_layout_has_each_letter_once_and_leaves_the_other_keys_alone() {
        let layouts =
            [Layout::default, Layout::spanish, Layout::french, Layout::german, Layout::russian];
        for layout in layouts.map(|make| make()) {
            for letter in ('A'..='Z').map(|letter| letter.to_string().parse().ok()) {
                let places = Layout::PLACES.iter().filter(|&&it| layout.shortcut(it) == letter);
                assert_eq!(places.count(), 1, "{letter:?} in {layout:?}");
            }
            for key in [Key::Space, Key::F5, Key::KpAdd] {
                assert_eq!(layout.shortcut(key), Some(key));
            }
        }
    }

    #[test]
    fn a_key_is_named_by_a_latin_legend() {
        assert_eq!(Layout::french().name(Key::W), Some("Z"));
        assert_eq!(Layout::spanish().name(Key::Semicolon), Some("Ñ"));
        assert_eq!(Layout::french().name(Key::Key2), None);
        assert_eq!(Layout::german().name(Key::Minus), None);
        assert_eq!(Layout::russian().name(Key::W), None);
    }
}
