/// Calls another macro with every key as `OurName=W3cCode`, so that the list is written once.
macro_rules! with_keys {
    ($callback:ident) => {
        $callback! {
            A=KeyA, B=KeyB, C=KeyC, D=KeyD, E=KeyE, F=KeyF, G=KeyG, H=KeyH, I=KeyI, J=KeyJ, K=KeyK,
            L=KeyL, M=KeyM, N=KeyN, O=KeyO, P=KeyP, Q=KeyQ, R=KeyR, S=KeyS, T=KeyT, U=KeyU, V=KeyV,
            W=KeyW, X=KeyX, Y=KeyY, Z=KeyZ, Digit0=Digit0, Digit1=Digit1, Digit2=Digit2,
            Digit3=Digit3, Digit4=Digit4, Digit5=Digit5, Digit6=Digit6, Digit7=Digit7,
            Digit8=Digit8, Digit9=Digit9, Numpad0=Numpad0, Numpad1=Numpad1, Numpad2=Numpad2,
            Numpad3=Numpad3, Numpad4=Numpad4, Numpad5=Numpad5, Numpad6=Numpad6, Numpad7=Numpad7,
            Numpad8=Numpad8, Numpad9=Numpad9, F1=F1, F2=F2, F3=F3, F4=F4, F5=F5, F6=F6, F7=F7,
            F8=F8, F9=F9, F10=F10, F11=F11, F12=F12, Left=ArrowLeft, Right=ArrowRight, Up=ArrowUp,
            Down=ArrowDown, Space=Space, Enter=Enter, Escape=Escape, Tab=Tab, Backspace=Backspace,
            Delete=Delete, Insert=Insert, Home=Home, End=End, PageUp=PageUp, PageDown=PageDown,
            ShiftLeft=ShiftLeft, ShiftRight=ShiftRight, ControlLeft=ControlLeft,
            ControlRight=ControlRight, AltLeft=AltLeft, AltRight=AltRight, SuperLeft=SuperLeft,
            SuperRight=SuperRight, CapsLock=CapsLock, Pause=Pause, Minus=Minus, Equal=Equal,
            BracketLeft=BracketLeft, BracketRight=BracketRight, Backslash=Backslash,
            Semicolon=Semicolon, Quote=Quote, Backquote=Backquote, Comma=Comma, Period=Period,
            Slash=Slash, NumpadAdd=NumpadAdd, NumpadSubtract=NumpadSubtract,
            NumpadMultiply=NumpadMultiply, NumpadDivide=NumpadDivide, NumpadDecimal=NumpadDecimal,
            NumpadEnter=NumpadEnter,
        }
    };
}
pub(crate) use with_keys;

macro_rules! define_keys {
    ($($name:ident = $code:ident,)*) => {
        /// A key by its position, named as on a US keyboard: `W` is above `S` in every layout.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
        #[non_exhaustive]
        pub enum Key {
            $(#[doc = concat!("The key with the W3C code `", stringify!($code), "`.")] $name,)*
        }

        impl Key {
            /// Its name in code and in files.
            pub(crate) fn name(self) -> &'static str {
                match self {
                    $(Self::$name => stringify!($name),)*
                }
            }
        }
    };
}
with_keys!(define_keys);
