//! Cardinal plurals for the languages of CLDR that ICU's bundled data leaves out.

/// Each language that ICU has, with those whose plurals are the same.
const ALIKE: [(&str, &str); 9] = [
    (
        "af",
        "an asa bal bem bez ce cgg dv fur gsw haw jgo jmc kaj kcg kkj kl ksb lg mas mgo nah nd nnh nr ny \
         nyn os pap rof rwk saq sdh seh sn ss ssy teo tig ts ve vo vun wae xog",
    ),
    ("ar", "ars"),
    ("en", "io yi"),
    ("fil", "tl"),
    ("hy", "ff kab"),
    ("pa", "guw ln mg wa"),
    ("ro", "mo"),
    ("sat", "iu naq se sma smi smj smn sms"),
    ("sr", "sh"),
];

pub(super) fn stand_in(language: &str) -> Option<&'static str> {
    ALIKE.iter().find(|(_, others)| others.split(' ').any(|it| it == language)).map(|it| it.0)
}

/// The rules of a language that is like no other.
pub(super) struct OwnRules {
    pub forms: &'static [&'static str],
    form: fn(Operands) -> &'static str,
}

impl OwnRules {
    pub fn of(language: &str) -> Option<Self> {
        Some(match language {
            "gv" => Self { forms: &["one", "two", "few", "many", "other"], form: manx },
            "kw" => Self { forms: &["zero", "one", "two", "few", "many", "other"], form: cornish },
            "lag" => Self { forms: &["zero", "one", "other"], form: langi },
            "sgs" => Self { forms: &["one", "two", "few", "many", "other"], form: samogitian },
            "shi" => Self { forms: &["one", "few", "other"], form: tachelhit },
            "tzm" => Self { forms: &["one", "other"], form: tamazight },
            _ => return None,
        })
    }

    /// `number` is plain digits, with perhaps a sign and a point.
    pub fn form(&self, number: &str) -> &'static str {
        let number = number.trim_start_matches(['-', '+']);
        let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
        // No rule looks past the last seven digits, so a vast number only has to stay large.
        let keep_the_end = |sum: u64, digit: u8| {
            let sum = sum * 10 + u64::from(digit.saturating_sub(b'0'));
            if sum < LARGE { sum } else { LARGE + sum % LARGE }
        };
        (self.form)(Operands {
            whole: whole.bytes().fold(0, keep_the_end),
            has_point: !fraction.is_empty(),
            is_whole: fraction.bytes().all(|digit| digit == b'0'),
        })
    }
}

const LARGE: u64 = 1_000_000_000;

struct Operands {
    whole: u64,
    has_point: bool,
    /// So for "2.0", too.
    is_whole: bool,
}

fn manx(number: Operands) -> &'static str {
    match number.whole {
        _ if number.has_point => "many",
        n if n % 10 == 1 => "one",
        n if n % 10 == 2 => "two",
        n if n % 20 == 0 => "few",
        _ => "other",
    }
}

fn cornish(number: Operands) -> &'static str {
    let n = number.whole;
    let is_round_thousands =
        n.is_multiple_of(1000) && matches!(n % 100_000, 1000..=20_000 | 40_000 | 60_000 | 80_000);
    match n {
        _ if !number.is_whole => "other",
        0 => "zero",
        1 => "one",
        _ if n % 20 == 2 || is_round_thousands || n % 1_000_000 == 100_000 => "two",
        _ if n % 20 == 3 => "few",
        _ if n % 20 == 1 => "many",
        _ => "other",
    }
}

fn langi(number: Operands) -> &'static str {
    match number.whole {
        0 if number.is_whole => "zero",
        0 | 1 => "one",
        _ => "other",
    }
}

fn samogitian(number: Operands) -> &'static str {
    match number.whole {
        _ if !number.is_whole => "many",
        2 => "two",
        n if n % 10 == 0 || (11..=19).contains(&(n % 100)) => "other",
        n if n % 10 == 1 => "one",
        _ => "few",
    }
}

fn tachelhit(number: Operands) -> &'static str {
    match (number.whole, number.is_whole) {
        (0, _) | (1, true) => "one",
        (2..=10, true) => "few",
        _ => "other",
    }
}

fn tamazight(number: Operands) -> &'static str {
    match (number.whole, number.is_whole) {
        (0 | 1 | 11..=99, true) => "one",
        _ => "other",
    }
}
