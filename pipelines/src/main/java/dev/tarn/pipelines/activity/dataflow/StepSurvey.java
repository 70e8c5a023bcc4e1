package dev.tarn.pipelines.activity.dataflow;

import dev.tarn.dataflows.step.Endpoint;
import dev.tarn.dataflows.store.Sink;
import dev.tarn.dataflows.store.Source;
import dev.tarn.dataflows.store.StoreStep;
import dev.tarn.dataflows.store.Stores;
import dev.tarn.dataflows.syntax.Step;
import java.util.ArrayList;
import java.util.List;

/** Notes each source and sink that a flow asks for, with its options computed. */
public final class StepSurvey implements Stores {
  private final FactoryStores stores;
  private final List<StepConnection> sources = new ArrayList<>();
  private final List<StepConnection> sinks = new ArrayList<>();

  StepSurvey(FactoryStores stores) {
    this.stores = stores;
  }

  public List<StepConnection> sources() {
    return List.copyOf(sources);
  }

  public List<StepConnection> sinks() {
    return List.copyOf(sinks);
  }

  @Override
  public Source source(StoreStep step) {
    sources.add(connection(step));
    return stores.source(step);
  }

  @Override
  public Sink sink(StoreStep step) {
    sinks.add(connection(step));
    return stores.sink(step);
  }

  @Override
  public Endpoint endpoint(StoreStep step) {
    return stores.endpoint(step);
  }

  @Override
  public Flowlet flowlet(Step compose) {
    return stores.flowlet(compose);
  }

  private StepConnection connection(StoreStep step) {
    return new StepConnection(stores.flow(), step, stores.arguments(), stores.services());
  }
}
