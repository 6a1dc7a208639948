//! How a language writes numbers, and which plural form each takes, by CLDR's rules.

mod rare;

use icu_decimal::DecimalFormatter;
use icu_decimal::input::Decimal;
use icu_locale_core::Locale;
use icu_plurals::{PluralCategory, PluralRules};

use self::rare::OwnRules;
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
        if let Some(rules) = own_rules(language, counting) {
            return rules.form(&self.0.to_string());
        }
        rules(language, counting).map_or("other", |rules| name(rules.category_for(&self.0)))
    }
}

/// The plural forms that a language has.
pub(super) fn forms(language: &Language, counting: Counting) -> Vec<&'static str> {
    if let Some(rules) = own_rules(language, counting) {
        return rules.forms.to_vec();
    }
    rules(language, counting).map_or(vec!["other"], |rules| rules.categories().map(name).collect())
}

fn own_rules(language: &Language, counting: Counting) -> Option<OwnRules> {
    OwnRules::of(locale(language).id.language.as_str()).filter(|_| counting == Counting::Cardinal)
}

fn rules(language: &Language, counting: Counting) -> Option<PluralRules> {
    let locale = locale(language);
    match counting {
        Counting::Cardinal => {
            let stand_in = rare::stand_in(locale.id.language.as_str());
            let locale = stand_in.and_then(|tag| tag.parse().ok()).unwrap_or(locale);
            PluralRules::try_new_cardinal(locale.into()).ok()
        }
        Counting::Ordinal => PluralRules::try_new_ordinal(locale.into()).ok(),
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
