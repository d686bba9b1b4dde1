pub const ANSWER: i32 = 1;
