package dev.tarn.flink;

import dev.tarn.core.error.TarnException;
import dev.tarn.core.home.HomeFormat;
import dev.tarn.flink.exchange.Exchange;
import dev.tarn.flink.exchange.JobSpec;
import dev.tarn.flink.exchange.Snapshots;
import dev.tarn.streams.operator.Receiver;
import dev.tarn.streams.port.OperatorHost;
import dev.tarn.streams.port.Operators;
import dev.tarn.streams.state.StateReader;
import dev.tarn.streams.state.StateWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A live job's operators on Flink. The job's inputs, ordering policies and outputs stay in Tarn.
 */
final class FlinkOperators implements Operators {
  private static final int MOST_FILES_WAITING = 50;

  private final Exchange exchange;
  private final JobSpec spec;
  private final Launcher launcher;
  private final List<ReferenceCopy> references = new ArrayList<>();
  private final EventFeed feed;
  private final Results results;
  private Launcher.@Nullable Running job;

  FlinkOperators(OperatorHost.Work work, Exchange exchange, FlinkEngine engine, Launcher launcher) {
    this.exchange = exchange;
    this.launcher = launcher;
    this.spec = JobSpec.of(work.project(), work.query(), engine.placement(), null);
    for (String name : spec.references()) {
      Snapshots snapshots = new Snapshots(exchange, references.size());
      references.add(new ReferenceCopy(work.references().apply(name), snapshots));
    }
    this.feed =
        new EventFeed(exchange, work.query(), time -> references.forEach(it -> it.reach(time)));
    this.results = new Results(exchange, work.query(), work.outputs());
  }

  @Override
  public Receiver input(String name) {
    return feed.input(name);
  }

  @Override
  public long held() {
    return 0;
  }

  @Override
  public void open() throws IOException {
    exchange.prepare(spec);
    feed.publish();
    job = launcher.start(exchange);
  }

  @Override
  public Optional<String> trouble() throws IOException {
    if (job != null && !job.isAlive()) {
      Optional<TarnException> fault = exchange.failure();
      if (fault.isPresent()) {
        throw fault.get();
      }
      job.close();
      job = null;
      return Optional.of(exchange.whyStopped());
    }
    if (job == null) {
      job = launcher.start(exchange);
    }
    return exchange.trouble();
  }

  @Override
  public boolean collect() throws IOException {
    return results.read();
  }

  @Override
  public boolean isFull() throws IOException {
    return feed.waiting() >= MOST_FILES_WAITING;
  }

  @Override
  public long unsent() {
    return feed.unsent();
  }

  @Override
  public void seal() throws IOException {
    feed.seal();
  }

  @Override
  public void saved() throws IOException {
    feed.publish();
    results.deleteRead();
    for (ReferenceCopy reference : references) {
      reference.forgetBefore(results.watermark());
    }
  }

  @Override
  public void save(StateWriter out) throws IOException {
    out.count(HomeFormat.FLINK_STATE.version());
    feed.save(out);
    results.save(out);
  }

  @Override
  public void restore(StateReader in) throws IOException {
    HomeFormat.FLINK_STATE.require(in.count(), exchange.folder());
    if (!exchange.isPrepared()) {
      throw TarnException.configuration("The job's state is not in " + exchange.folder() + ".")
          .withRemedy("Move it there, or start the job afresh with --from.");
    }
    feed.restore(in);
    results.restore(in);
  }

  @Override
  public void close() {
    feed.close();
    if (job != null) {
      job.close();
    }
  }
}
