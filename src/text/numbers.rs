//! How a language writes numbers, and which plural form each takes, by CLDR's rules.

use icu_decimal::DecimalFormatter;
use icu_decimal::input::Decimal;
use icu_locale_core::Locale;
use icu_plurals::{PluralCategory, PluralRules};

use super::language::Language;

/// Room for any `f64`, which prints with no exponent.
const MAX_DIGITS: usize = 400;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Counting {
    /// One coin, two coins.
    Cardinal,
    /// First, second.
    Ordinal,
}

/// A number as it was given, since "1.0" takes another form than "1".
pub(super) struct Number(Decimal);

impl Number {
    pub fn parse(text: &str) -> Option<Self> {
        let is_plain = text.len() <= MAX_DIGITS && !text.contains(['e', 'E']);
        is_plain.then(|| text.trim().parse().ok().map(Self)).flatten()
    }

    pub fn written_in(&self, language: &Language) -> String {
        match DecimalFormatter::try_new(locale(language).into(), Default::default()) {
            Ok(formatter) => formatter.format(&self.0).to_string(),
            Err(_) => self.0.to_string(),
        }
    }

    pub fn form(&self, language: &Language, counting: Counting) -> &'static str {
        rules(language, counting).map_or("other", |rules| name(rules.category_for(&self.0)))
    }
}

/// The plural forms that a language has.
pub(super) fn forms(language: &Language, counting: Counting) -> Vec<&'static str> {
    rules(language, counting).map_or(vec!["other"], |rules| rules.categories().map(name).collect())
}

fn rules(language: &Language, counting: Counting) -> Option<PluralRules> {
    let preferences = locale(language).into();
    match counting {
        Counting::Cardinal => PluralRules::try_new_cardinal(preferences).ok(),
        Counting::Ordinal => PluralRules::try_new_ordinal(preferences).ok(),
    }
}

/// A game may name its tables anything, such as `english`. Those count as English does.
fn locale(language: &Language) -> Locale {
    language.as_str().parse().unwrap_or(icu_locale_core::locale!("en"))
}

fn name(category: PluralCategory) -> &'static str {
    match category {
        PluralCategory::Zero => "zero",
        PluralCategory::One => "one",
        PluralCategory::Two => "two",
        PluralCategory::Few => "few",
        PluralCategory::Many => "many",
        PluralCategory::Other => "other",
    }
}
