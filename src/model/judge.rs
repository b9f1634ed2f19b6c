//! The one place where the facts of a run become a verdict.

use super::{Crash, Ending, Judgement, Limits, Run, Verdict};
use crate::text::say;

/// The verdict that a run earns whatever it printed; `None` leaves it to the problem's checker.
pub fn judge(run: &Run, limits: &Limits) -> Option<Judgement> {
    if let Some(interaction) = &run.interaction {
        return Some(interaction.judgement.clone());
    }
    let (seconds, idle) = (limits.time.as_secs_f64(), limits.idle_time().as_secs_f64());
    let Limits {
        memory_mb,
        output_mb,
        ..
    } = limits;
    // Touching memory costs time, so memory comes first.
    let ending = match run.ending {
        _ if run.memory_kb > limits.memory_kb() => Ending::OverMemory,
        Ending::Clean | Ending::ExitCode(_) | Ending::Crashed(_) if run.cpu > limits.time => {
            Ending::OverTime
        }
        ending => ending,
    };
    let (verdict, cause) = match ending {
        Ending::Clean => return None,
        Ending::NotCompiled => return Some(Verdict::Ce.into()),
        Ending::OverMemory => (
            Verdict::Mle,
            say!(
                "needed more than {memory_mb} MB",
                "메모리를 {memory_mb} MB보다 많이 썼습니다"
            ),
        ),
        Ending::OverTime => (
            Verdict::Tle,
            say!(
                "used more than {seconds} s of CPU time",
                "CPU 시간 {seconds}초를 넘겼습니다"
            ),
        ),
        Ending::Idle => (
            Verdict::Tle,
            say!(
                "idle for {idle} s: sleeping or waiting, not computing",
                "계산하지 않고 {idle}초 동안 대기만 했습니다"
            ),
        ),
        Ending::OverOutput => (
            Verdict::Ole,
            say!(
                "printed more than {output_mb} MB",
                "{output_mb} MB보다 많이 출력했습니다"
            ),
        ),
        Ending::OverErrorOutput => (
            Verdict::Ole,
            say!(
                "flooded standard error",
                "표준 오류에 너무 많이 출력했습니다"
            ),
        ),
        Ending::OverFileSize => (
            Verdict::Ole,
            say!(
                "wrote too large a file, or too many",
                "파일을 너무 크게 또는 너무 많이 썼습니다"
            ),
        ),
        Ending::TooManyProcesses => (
            Verdict::Re,
            say!(
                "started too many processes or threads",
                "프로세스나 스레드를 너무 많이 만들었습니다"
            ),
        ),
        Ending::ExitCode(code) => (Verdict::Re, say!("exit code {code}", "종료 코드 {code}")),
        Ending::Crashed(_) => {
            let name = &run.killed_by;
            (Verdict::Re, say!("killed by {name}", "{name} 오류로 종료"))
        }
    };
    Some(Judgement::because(
        verdict,
        match run.crash.as_ref().and_then(Crash::description) {
            Some(exception) => format!("{exception}; {cause}"),
            None => cause,
        },
    ))
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::model::CrashKind;

    const CRASHED: Ending = Ending::Crashed(CrashKind::BadAccess);

    fn verdict(ending: Ending, cpu_ms: u64, memory_mb: u64) -> Option<Verdict> {
        let limits = Limits {
            time: Duration::from_secs(1),
            memory_mb: 512,
            output_mb: 16,
        };
        let run = Run {
            ending,
            cpu: Duration::from_millis(cpu_ms),
            memory_kb: memory_mb << 10,
            ..Run::default()
        };
        judge(&run, &limits).map(|judgement| judgement.verdict)
    }

    #[test]
    fn limits_are_inclusive() {
        assert_eq!(verdict(Ending::Clean, 1000, 512), None);
        assert_eq!(verdict(Ending::Clean, 1001, 512), Some(Verdict::Tle));
        assert_eq!(verdict(Ending::Clean, 1000, 513), Some(Verdict::Mle));
    }

    #[test]
    fn memory_outranks_time_and_time_outranks_a_crash() {
        assert_eq!(verdict(Ending::OverTime, 1100, 600), Some(Verdict::Mle));
        assert_eq!(verdict(CRASHED, 1100, 1), Some(Verdict::Tle));
        assert_eq!(verdict(CRASHED, 1, 1), Some(Verdict::Re));
    }
}
