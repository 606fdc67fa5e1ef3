//! JavaScript's operators and precedence levels.

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Operator {
    /// With the blanks around it.
    pub text: &'static str,
    pub level: Level,
}

/// Loosest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Level {
    Comma,
    Assignment,
    Conditional,
    Or,
    And,
    BitOr,
    BitXor,
    BitAnd,
    Equality,
    Relation,
    Shift,
    Sum,
    Product,
    Prefix,
    Call,
    Primary,
}

macro_rules! operators {
    ($($name:ident $text:literal $level:ident,)*) => {
        $(pub(crate) static $name: Operator = Operator { text: $text, level: Level::$level };)*
    };
}

operators! {
    COMMA ", " Comma,
    ASSIGN " = " Assignment,
    ADD_ASSIGN " += " Assignment,
    SUBTRACT_ASSIGN " -= " Assignment,
    MULTIPLY_ASSIGN " *= " Assignment,
    DIVIDE_ASSIGN " /= " Assignment,
    REMAINDER_ASSIGN " %= " Assignment,
    BIT_AND_ASSIGN " &= " Assignment,
    BIT_OR_ASSIGN " |= " Assignment,
    BIT_XOR_ASSIGN " ^= " Assignment,
    SHIFT_LEFT_ASSIGN " <<= " Assignment,
    SHIFT_RIGHT_ASSIGN " >>= " Assignment,
    SHIFT_RIGHT_UNSIGNED_ASSIGN " >>>= " Assignment,
    OR " || " Or,
    AND " && " And,
    BIT_OR " | " BitOr,
    BIT_XOR " ^ " BitXor,
    BIT_AND " & " BitAnd,
    EQUAL " === " Equality,
    NOT_EQUAL " !== " Equality,
    LOOSELY_EQUAL " == " Equality,
    LESS " < " Relation,
    LESS_OR_EQUAL " <= " Relation,
    GREATER " > " Relation,
    GREATER_OR_EQUAL " >= " Relation,
    IN " in " Relation,
    INSTANCE_OF " instanceof " Relation,
    SHIFT_LEFT " << " Shift,
    SHIFT_RIGHT " >> " Shift,
    SHIFT_RIGHT_UNSIGNED " >>> " Shift,
    ADD " + " Sum,
    SUBTRACT " - " Sum,
    MULTIPLY " * " Product,
    DIVIDE " / " Product,
    REMAINDER " % " Product,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Prefix {
    Not,
    Plus,
    Negate,
    BitNot,
    TypeOf,
    Delete,
}

impl Prefix {
    pub fn text(self) -> &'static str {
        match self {
            Prefix::Not => "!",
            Prefix::Plus => "+",
            Prefix::Negate => "-",
            Prefix::BitNot => "~",
            Prefix::TypeOf => "typeof ",
            Prefix::Delete => "delete ",
        }
    }
}
