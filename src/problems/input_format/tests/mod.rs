mod damage;
mod generate;
mod infer;
mod shrink;
mod support;
mod text;
