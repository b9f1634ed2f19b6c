mod damage;
mod generate;
mod guesses;
mod infer;
mod large;
mod shrink;
mod support;
mod text;
