package dev.tarn.pipelines.scaffold;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tarn.core.document.Json;
import dev.tarn.core.error.TarnException;
import dev.tarn.pipelines.activity.ActivityEnvironment;
import dev.tarn.pipelines.activity.control.ControlEnvironment;
import dev.tarn.pipelines.activity.control.ControlStep;
import dev.tarn.pipelines.activity.control.Flow;
import dev.tarn.pipelines.activity.spark.SparkActivities;
import dev.tarn.pipelines.expression.Scope;
import dev.tarn.pipelines.model.Activity;
import dev.tarn.pipelines.reading.ActivityTypes;
import dev.tarn.pipelines.reading.Reading;
import dev.tarn.pipelines.settings.Settings;
import dev.tarn.sql.error.SqlException;
import java.net.URL;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Takes each activity of a trial run: provides what it needs, runs it for real, and puts a stand-in
 * in the draft if it still cannot run.
 */
record Supplying(Round round, PipelineUses uses, Bias bias) implements ActivityTypes.Interceptor {
  private static final String PLACEHOLDER = "placeholder-secret";
  private static final String OWN_CODE = "It runs code of its own, whose inputs cannot be derived.";
  private static final ActivityTypes STANDARD = ActivityTypes.standard();

  // A missing secret or reply can come from deep inside any activity, whose remedy then names it.
  private static final Pattern SECRET = Pattern.compile("`tarn secret set ([^`]+)`");
  private static final Pattern URL =
      Pattern.compile("(https?://[^\\s\"]+/\\*)(: |\", reply: )\\{ status");

  @Override
  public ControlStep read(ControlEnvironment environment, Scope scope) {
    if (scope.isCheck()) {
      check(environment, scope);
    }
    return flow -> run(environment, scope, flow);
  }

  private void check(ControlEnvironment environment, Scope scope) {
    if (SparkActivities.includes(environment.activity().type())) {
      standIn(environment, OWN_CODE);
      return;
    }
    try {
      real(
          new ControlEnvironment(
              environment.pipeline(),
              environment.activity(),
              environment.services().asIfConfigured()),
          scope);
    } catch (TarnException fault) {
      if (fault.kind() == TarnException.Kind.UNSUPPORTED) {
        int changes = round.outdatings();
        provide(environment, scope);
        if (addsReply(environment, scope, fault)) {
          round.outdate();
        } else if (changes == round.outdatings()) {
          standIn(environment, fault);
        }
      } else if (fault.kind() != TarnException.Kind.CONFIGURATION) {
        throw fault;
      }
    }
  }

  private JsonNode run(ControlEnvironment environment, Scope scope, Flow flow) {
    round.stopIfOutdated();
    String name = environment.activity().name();
    uses.untilAround(environment.pipeline().name(), name)
        .ifPresent(loop -> round.countPass(loop, name));
    if (SparkActivities.includes(environment.activity().type())) {
      return standIn(environment, OWN_CODE);
    }
    Optional<TarnException> unprovided = provide(environment, scope);
    widenReply(environment, scope);
    round.stopIfOutdated();
    try {
      return real(environment, scope).run(flow);
    } catch (TarnException failure) {
      round.cancellation().throwIfCancelled();
      // No stand-in may hide a fault of the pipeline's own.
      TarnException cause = unprovided.orElse(failure);
      boolean mayBeOtherSql =
          cause instanceof SqlException && !round.draft().linkedServices.isEmpty();
      if ((cause.kind() == TarnException.Kind.INVALID && !mayBeOtherSql) || isOfExpression(cause)) {
        throw cause;
      }
      if (addsSecret(environment, failure) || addsReply(environment, scope, failure)) {
        round.outdate();
        round.stopIfOutdated();
      }
      return standIn(environment, cause);
    }
  }

  private static boolean isOfExpression(TarnException failure) {
    return failure.code().filter("InvalidTemplate"::equals).isPresent();
  }

  private static ControlStep real(ControlEnvironment environment, Scope scope) {
    return new Reading(STANDARD, environment, scope).step(warning -> {});
  }

  /** Gives what went wrong, which matters only if the activity then fails too. */
  private Optional<TarnException> provide(ControlEnvironment environment, Scope scope) {
    Activity activity = environment.activity();
    ActivityEnvironment around =
        new ActivityEnvironment(
            activity.name(),
            activity.node(),
            Settings.of(activity.node(), scope),
            environment.services(),
            warning -> {});
    synchronized (round) {
      try {
        new Needs(round, activity, around).provide(output(environment), bias);
        return Optional.empty();
      } catch (TarnException e) {
        return Optional.of(e);
      }
    }
  }

  private boolean addsSecret(ControlEnvironment environment, TarnException failure) {
    Matcher secret = SECRET.matcher(failure.remedy());
    synchronized (round) {
      // A Web activity that fetches a secret hands it on as its output's value.
      Optional<JsonNode> demanded = output(environment).member("value").field("secret").fixed();
      String value = demanded.filter(JsonNode::isTextual).map(JsonNode::asText).orElse(PLACEHOLDER);
      return secret.find() && round.draft().secrets.putIfAbsent(secret.group(1), value) == null;
    }
  }

  private boolean addsReply(ControlEnvironment environment, Scope scope, TarnException failure) {
    Matcher origin = URL.matcher(failure.remedy());
    if (!origin.find()) {
      return false;
    }
    String pattern =
        urlPattern(environment, scope)
            .filter(url -> !round.draft().http.containsKey(url))
            .orElse(origin.group(1));
    synchronized (round) {
      ObjectNode body = replyBody(environment);
      ObjectNode reply = Json.object().put("status", 200);
      reply.set("body", body.has("Response") ? body.get("Response") : body);
      String reason = "The reply holds what the pipeline reads of it.";
      round.draft().gap("URL " + pattern, "a stand-in replies with what the pipeline reads.");
      return round.draft().http.putIfAbsent(pattern, new Draft.StandIn(reply, reason)) == null;
    }
  }

  /** Activities that call one URL share its reply, which must hold what each of them reads. */
  private void widenReply(ControlEnvironment environment, Scope scope) {
    synchronized (round) {
      Optional<JsonNode> known =
          urlPattern(environment, scope)
              .map(round.draft().http::get)
              .map(it -> it.answer().path("body"));
      if (known.orElse(null) instanceof ObjectNode body
          && addsMembers(body, replyBody(environment))) {
        round.outdate();
      }
    }
  }

  private static boolean addsMembers(JsonNode known, JsonNode wanted) {
    if (known.isArray()) {
      return addsMembers(known.path(0), wanted.path(0));
    }
    boolean hasAdded = false;
    if (known instanceof ObjectNode object) {
      for (Map.Entry<String, JsonNode> member : wanted.properties()) {
        JsonNode own = object.get(member.getKey());
        boolean replaces =
            own == null || (own.isValueNode() && member.getValue().isContainerNode());
        if (replaces) {
          object.set(member.getKey(), member.getValue());
        }
        hasAdded |= replaces || addsMembers(object.get(member.getKey()), member.getValue());
      }
    }
    return hasAdded;
  }

  private ObjectNode replyBody(ControlEnvironment environment) {
    ObjectNode body = output(environment).object();
    body.remove("ADFWebActivityResponseHeaders");
    return body;
  }

  private static Optional<String> urlPattern(ControlEnvironment environment, Scope scope) {
    return Settings.of(environment.activity().typeProperties(), scope)
        .text("url")
        .map(url -> url.strip().replaceFirst("(?s)\\?.*", "").replaceFirst("//[^/]*@", "//*"))
        .map(url -> Draft.GUID.matcher(url).replaceAll("*").replace(PLACEHOLDER, "*"));
  }

  private JsonNode standIn(ControlEnvironment environment, TarnException cause) {
    Activity activity = environment.activity();
    String reason =
        STANDARD.has(activity)
            ? "It could not run on what was derived. " + cause.problem() + " " + cause.remedy()
            : "Tarn does not run %s activities.".formatted(activity.type());
    return standIn(environment, reason);
  }

  private JsonNode standIn(ControlEnvironment environment, String reason) {
    String name = environment.pipeline().name() + "/" + environment.activity().name();
    synchronized (round) {
      JsonNode output = output(environment).object();
      round
          .draft()
          .activities
          .put(name, new Draft.StandIn(Json.object().set("output", output), reason));
      round.draft().gap("activity " + name, "it has a stand-in. " + reason);
      round.added();
      return output;
    }
  }

  private Demand output(ControlEnvironment environment) {
    return new Demand(
        uses.output(environment.pipeline().name(), environment.activity().name()), bias);
  }
}
