//! Integers that remember an overflow, so that formulas can be written as formulas.

use std::ops::{Add, Mul, Sub};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Checked(pub Option<i128>);

macro_rules! operators {
    ($($operator:ident $method:ident $checked:ident),*) => {$(
        impl<T: Into<Self>> $operator<T> for Checked {
            type Output = Self;

            fn $method(self, other: T) -> Self {
                Self(self.0.zip(other.into().0).and_then(|(a, b)| a.$checked(b)))
            }
        }
    )*};
}
operators!(Add add checked_add, Sub sub checked_sub, Mul mul checked_mul);

impl From<i64> for Checked {
    fn from(number: i64) -> Self {
        Self(Some(number.into()))
    }
}

impl Checked {
    pub const ZERO: Self = Self(Some(0));

    /// So many hundredths of it, rounded down.
    pub fn percent(self, percent: impl Into<Self>) -> Self {
        Self((self * percent).0.map(|product| product.div_euclid(100)))
    }

    pub fn at_least_zero(self) -> Self {
        Self(self.0.map(|number| number.max(0)))
    }

    pub fn to_i64(self) -> Option<i64> {
        self.0?.try_into().ok()
    }
}
