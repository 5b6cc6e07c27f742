//! `-time-passes` and `-time-trace`, both from the tracing spans.

use indexmap::IndexMap;
use serde_json::json;
use std::fmt::{Debug, Write};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use tracing::{Subscriber, field::Field, span};
use tracing_subscriber::layer::{Context, Layer, SubscriberExt};
use tracing_subscriber::registry::LookupSpan;

struct Span {
    /// `file`, `read`, `verify`, `pass`, `write` and so on.
    kind: &'static str,
    /// Which file or pass, or else the kind.
    name: String,
    /// Whether it is a phase of a file, and not a part of one.
    is_phase: bool,
    thread: usize,
    start: Instant,
    elapsed: Duration,
}

#[derive(Clone)]
pub struct Timeline {
    origin: Instant,
    spans: Arc<Mutex<Vec<Span>>>,
}

impl<S: Subscriber + for<'a> LookupSpan<'a>> Layer<S> for Timeline {
    fn on_new_span(&self, attributes: &span::Attributes<'_>, id: &span::Id, context: Context<'_, S>) {
        let Some(span) = context.span(id) else { return };
        let (kind, thread) = (span.name(), rayon::current_thread_index().unwrap_or_default());
        let mut name = kind.to_owned();
        attributes.record(&mut |_: &Field, value: &dyn Debug| name = format!("{value:?}"));
        let is_phase = span.parent().is_some_and(|parent| parent.name() == "file");
        span.extensions_mut().insert(Span {
            kind,
            name,
            is_phase,
            thread,
            start: Instant::now(),
            elapsed: Duration::ZERO,
        });
    }

    fn on_close(&self, id: span::Id, context: Context<'_, S>) {
        if let Some(span) = context.span(&id).and_then(|span| span.extensions_mut().remove::<Span>()) {
            self.spans().push(Span { elapsed: span.start.elapsed(), ..span });
        }
    }
}

impl Timeline {
    /// Records every span from now on.
    pub fn record() -> Self {
        let timeline = Self { origin: Instant::now(), spans: Arc::default() };
        tracing::subscriber::set_global_default(tracing_subscriber::registry().with(timeline.clone()))
            .expect("nothing else subscribes");
        timeline
    }

    fn spans(&self) -> std::sync::MutexGuard<'_, Vec<Span>> {
        self.spans.lock().expect("nothing panics with the lock held")
    }

    /// The wall time of each phase, summed over all files.
    pub fn table(&self) -> String {
        let spans = self.spans();
        let mut rows = IndexMap::<&str, (Duration, usize)>::new();
        for span in spans.iter().filter(|span| span.is_phase) {
            let row = rows.entry(&span.name).or_default();
            *row = (row.0 + span.elapsed, row.1 + 1);
        }
        let total: Duration = rows.values().map(|row| row.0).sum();
        let mut table = format!("=== Pass execution timing report ===\n{:>12} {:>7} {:>5}\n", "ms", "share", "runs");
        for (name, (elapsed, runs)) in rows {
            let (time, share) = (elapsed.as_secs_f64() * 1e3, elapsed.div_duration_f64(total) * 100.0);
            let _ = writeln!(table, "{time:>12.3} {share:>6.1}% {runs:>5}  {name}");
        }
        table + &format!("{:>12.3} {:>13}  total\n", total.as_secs_f64() * 1e3, "")
    }

    /// For chrome://tracing or Perfetto.
    pub fn chrome_trace(&self) -> String {
        let micros = |duration: Duration| duration.as_secs_f64() * 1e6;
        let event = |span: &Span| {
            let (start, elapsed) = (micros(span.start - self.origin), micros(span.elapsed));
            json!({ "ph": "X", "pid": 1, "tid": span.thread, "cat": span.kind, "name": span.name, "ts": start, "dur": elapsed })
        };
        json!({ "traceEvents": self.spans().iter().map(event).collect::<Vec<_>>() }).to_string()
    }
}
