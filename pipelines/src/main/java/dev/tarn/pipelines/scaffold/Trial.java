package dev.tarn.pipelines.scaffold;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.tarn.core.concurrent.Cancellation;
import dev.tarn.core.concurrent.Registration;
import dev.tarn.core.config.Config;
import dev.tarn.core.document.Json;
import dev.tarn.core.error.TarnException;
import dev.tarn.core.time.WallClock;
import dev.tarn.pipelines.expression.Values;
import dev.tarn.pipelines.model.Declaration;
import dev.tarn.pipelines.model.Pipeline;
import dev.tarn.pipelines.reading.ActivityTypes;
import dev.tarn.pipelines.run.RunResult;
import dev.tarn.pipelines.testing.report.Outline;
import dev.tarn.pipelines.testing.run.Sandbox;
import dev.tarn.pipelines.testing.run.TestWorld;
import java.time.Duration;
import java.util.Optional;

/** Runs a pipeline in test sandboxes, adding to a draft, until a run needs nothing more. */
record Trial(Config config, Sandbox.Opener sandboxes, Outline outline, String pipeline) {
  private static final int MOST_ROUNDS = 50;
  private static final Duration LONGEST_ROUND = Duration.ofMinutes(2);

  /** Fills the draft, and gives what its test should expect. */
  Expectation complete(Draft draft, Bias bias, Cancellation outer) {
    PipelineUses uses = new PipelineUses(outline, pipeline);
    outline.find(pipeline).ifPresent(it -> addParameters(it, uses, bias, draft));
    addGlobalParameters(new Demand(uses.globalParameters(), bias), draft);
    for (int count = 0; count < MOST_ROUNDS; count++) {
      try (Cancellation cancellation = outer.child();
          Registration unused =
              new WallClock()
                  .after(LONGEST_ROUND, () -> cancellation.cancel("The run took too long."));
          TestWorld world =
              new TestWorld(config, TestText.givenOf(draft), Draft.NOW, sandboxes, cancellation)) {
        Round round = new Round(draft, world, cancellation);
        Expectation expectation = run(round, new Supplying(round, uses, bias));
        outer.throwIfCancelled();
        if (round.endlessLoop().isPresent()) {
          return Expectation.unmet(round.endlessLoop().get());
        }
        if (round.isFaithful()) {
          return expectation;
        }
      } catch (TarnException e) {
        outer.throwIfCancelled();
        return Expectation.unmet(e.problem());
      }
    }
    return Expectation.unmet("It needed something new on each of " + MOST_ROUNDS + " runs.");
  }

  private Expectation run(Round round, Supplying supplying) {
    try {
      round.world().prepare();
      RunResult result =
          round.world().run(outline.factory(), pipeline, ActivityTypes.interceptedBy(supplying));
      return Expectation.of(result, round);
    } catch (TarnException e) {
      return Expectation.unmet(e.problem());
    }
  }

  private static void addParameters(Pipeline pipeline, PipelineUses uses, Bias bias, Draft draft) {
    for (Declaration parameter : pipeline.parameters().all()) {
      if (parameter.defaultValue() == null) {
        Demand demand = new Demand(uses.parameter(pipeline.name(), parameter.name()), bias);
        draft.parameters.put(parameter.name(), sample(parameter, demand, bias));
      }
    }
  }

  private static JsonNode sample(Declaration parameter, Demand demand, Bias bias) {
    JsonNode sample = demand.sample(parameter.name());
    return switch (parameter.type()) {
      case STRING, SECURE_STRING -> TextNode.valueOf(Values.text(sample));
      case INTEGER, FLOAT -> sample.isNumber() ? sample : IntNode.valueOf(1);
      case BOOLEAN -> BooleanNode.valueOf(bias == Bias.PRESENT);
      case ARRAY -> Json.array().add(demand.item().sample(parameter.name()));
      case OBJECT -> demand.object();
    };
  }

  private void addGlobalParameters(Demand read, Draft draft) {
    for (String name : read.names()) {
      Optional<JsonNode> defined = Values.member(outline.factory().globalParameters(), name);
      if (defined.isEmpty()) {
        draft.globalParameters.put(name, read.member(name).sample(name));
      }
    }
  }
}
