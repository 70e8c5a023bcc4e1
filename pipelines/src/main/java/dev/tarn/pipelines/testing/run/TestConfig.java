package dev.tarn.pipelines.testing.run;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tarn.core.config.Binding;
import dev.tarn.core.config.BindingRule;
import dev.tarn.core.config.Config;
import dev.tarn.core.config.Mount;
import dev.tarn.core.config.StandIn;
import dev.tarn.core.error.TarnException;
import dev.tarn.core.home.Home;
import dev.tarn.core.secret.SecretName;
import dev.tarn.lake.Lake;
import dev.tarn.lake.LakePath;
import dev.tarn.pipelines.activity.ActivityFailure;
import dev.tarn.pipelines.testing.spec.ActivityName;
import dev.tarn.pipelines.testing.spec.Given;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * {@code tarn.yaml} as one test sees it: with the test's stand-ins first, and with nothing that
 * could change a user's files or reach another machine.
 */
final class TestConfig {
  private final List<StandIn.Request> requests = Collections.synchronizedList(new ArrayList<>());
  private final Given given;
  private final Config config;

  TestConfig(Config base, Given given, Home home) {
    this.given = given;
    this.config =
        base.forTest(
            over(localBindings(base), given.linkedServices()),
            mounts(base, home),
            over(base.datasets(), given.datasets()),
            standIns(base),
            over(base.globalParameters(), given.globalParameters()),
            requests::add);
  }

  Config config() {
    return config;
  }

  /** The test's secrets, and no variable of the process. */
  Map<String, String> environment() {
    Map<String, String> variables = new HashMap<>();
    given
        .secrets()
        .forEach((name, value) -> variables.put(SecretName.of(name).environmentVariable(), value));
    return variables;
  }

  /** The HTTP calls that have been sent. */
  List<StandIn.Request> requests() {
    return List.copyOf(requests);
  }

  void forgetRequests() {
    requests.clear();
  }

  private static Map<String, List<BindingRule>> localBindings(Config base) {
    Map<String, List<BindingRule>> local = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    base.linkedServices()
        .forEach(
            (name, rules) ->
                local.put(
                    name,
                    rules.stream()
                        .filter(it -> isLocal(it.binding()))
                        .map(TestConfig::asOwner)
                        .toList()));
    return local;
  }

  // A test's home has no principals.
  private static BindingRule asOwner(BindingRule rule) {
    return rule.binding() instanceof Binding.LakeAccount lake
        ? new BindingRule(
            rule.parameters(),
            rule.secret(),
            new Binding.LakeAccount(lake.account()),
            rule.position())
        : rule;
  }

  private static boolean isLocal(Binding binding) {
    return binding instanceof Binding.LakeAccount
        || binding instanceof Binding.LocalDatabase
        || binding instanceof Binding.HostPath;
  }

  /** A writable mount, or one that the test puts files in, becomes an empty folder of its own. */
  private List<Mount> mounts(Config base, Home home) {
    Lake names = new Lake(home, List.of());
    List<Mount> mounts = new ArrayList<>();
    for (Mount mount : base.mounts()) {
      LakePath top = Contents.place(names, mount.source(), mount.position());
      boolean isGiven =
          given.files().stream()
              .map(file -> Contents.place(names, file.path(), file.position()))
              .anyMatch(path -> path.startsWith(top) || top.startsWith(path));
      if (mount.writable() || isGiven) {
        Path folder = home.root().resolve("mounts").resolve(Integer.toString(mounts.size()));
        Preparation.makeFolder(folder);
        mounts.add(new Mount(mount.source(), folder, true, mount.position()));
      } else {
        mounts.add(mount);
      }
    }
    return mounts;
  }

  private List<StandIn> standIns(Config base) {
    Stream<StandIn> activities =
        given.activities().stream()
            .sorted(Comparator.comparing(answers -> answers.activity().pipeline().isEmpty()))
            .map(TestConfig::standIn);
    Stream<StandIn> urls = given.http().stream().map(TestConfig::standIn);
    return Stream.of(activities, urls, base.standIns().stream()).flatMap(each -> each).toList();
  }

  private static StandIn standIn(Given.Replies replies) {
    Supplier<StandIn.Reply> next = inTurn(replies.turns());
    return new StandIn.ForUrl(
        replies.calls().method(), replies.calls().url(), request -> next.get());
  }

  private static StandIn standIn(Given.Answers answers) {
    Supplier<Given.Answer> next = inTurn(answers.turns());
    ActivityName name = answers.activity();
    return new StandIn.ForActivity(name.activity(), name.pipeline(), () -> output(next.get()));
  }

  private static JsonNode output(Given.Answer answer) {
    if (answer.error().isPresent()) {
      TarnException failure = TarnException.failed(answer.error().get());
      answer.errorCode().ifPresent(failure::withCode);
      throw new ActivityFailure(failure, answer.output().deepCopy());
    }
    return answer.output().deepCopy();
  }

  private static <T> Supplier<T> inTurn(List<T> turns) {
    AtomicInteger turn = new AtomicInteger();
    return () -> turns.get(turn.getAndUpdate(it -> Math.min(it + 1, turns.size() - 1)));
  }

  private static <T> Map<String, T> over(Map<String, T> base, Map<String, T> own) {
    Map<String, T> merged = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    merged.putAll(base);
    merged.putAll(own);
    return merged;
  }
}
