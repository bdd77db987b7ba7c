fn main() -> std::process::ExitCode {
    sandtable::run()
}
