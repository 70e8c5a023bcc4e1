package dev.tarn.server.http;

import dev.tarn.core.access.Actor;
import dev.tarn.core.access.Authenticator;
import dev.tarn.core.access.Role;
import dev.tarn.core.access.SignInRefused;
import dev.tarn.core.audit.AuditEvent.Action;
import dev.tarn.core.audit.AuditEvent.Origin;
import dev.tarn.core.audit.AuditEvent.Outcome;
import dev.tarn.core.audit.AuditLog;
import dev.tarn.core.document.Json;
import dev.tarn.core.error.TarnException;
import dev.tarn.core.home.FullDisk;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * Answers health probes itself, and hands any other request to its API if the caller may make it.
 */
public record Dispatcher(
    Authenticator authenticator,
    AuditLog audit,
    BooleanSupplier ready,
    Apis apis,
    Consumer<String> log) {

  ApiReply answer(ApiRequest request) {
    try {
      return probe(request).orElseGet(() -> authenticate(request));
    } catch (RuntimeException fault) {
      log.accept(
          "error: "
              + shown(request)
              + ": "
              + (fault instanceof TarnException ? fault.getMessage() : fault));
      String why =
          FullDisk.caused(fault)
              ? FullDisk.OF_THE_SERVER + " Its log says whether the request was done."
              : "The server's log says what went wrong.";
      return ApiReply.error(500, "InternalServerError", why);
    }
  }

  private Optional<ApiReply> probe(ApiRequest request) {
    return switch (request.url().getRawPath()) {
      case "/health" -> Optional.of(state(200, "alive"));
      case "/ready" ->
          Optional.of(ready.getAsBoolean() ? state(200, "ready") : state(503, "not ready"));
      default -> Optional.empty();
    };
  }

  private static ApiReply state(int status, String word) {
    return ApiReply.json(status, Json.object().put("status", word));
  }

  private ApiReply authenticate(ApiRequest request) {
    HttpApi api = apis.find(request);
    if (api.isOpen(request)) {
      return ready.getAsBoolean() ? apis.answer(request) : unavailable();
    }
    try {
      // No credential is not audited: Azure's clients ask without one on purpose, for the
      // challenge.
      return api.signIn(request, authenticator)
          .map(signIn -> authorize(api.roleNeeded(request), request.by(signIn)))
          .orElseGet(
              () ->
                  unauthorized(
                      api, request, "AuthenticationFailed", "The request has no bearer token."));
    } catch (SignInRefused refused) {
      record(origin("", request), request, Outcome.REFUSED, refused.reason().text());
      return unauthorized(api, request, "InvalidAuthenticationToken", refused.reason().text());
    }
  }

  private static ApiReply unavailable() {
    return ApiReply.error(503, "ServiceUnavailable", "The server is starting or stopping.")
        .withHeader("Retry-After", "1");
  }

  private ApiReply authorize(Role needed, ApiRequest request) {
    Actor actor = request.caller();
    Origin origin = origin(actor.name(), request);
    Optional<String> refusal = actor.lack(needed);
    if (refusal.isPresent()) {
      record(origin, request, Outcome.REFUSED, refusal.get());
      return ApiReply.error(403, "AuthorizationFailed", refusal.get());
    }
    if (!ready.getAsBoolean()) {
      return unavailable();
    }
    boolean audited = needed.includes(Role.CONTRIBUTOR);
    if (audited) {
      audit.requireWritable(Action.REQUEST);
    }
    ApiReply reply = apis.answer(request);
    if (audited) {
      boolean worked = reply.status() < 400;
      record(
          origin,
          request,
          worked ? Outcome.SUCCEEDED : Outcome.FAILED,
          worked ? "" : "Status " + reply.status() + ".");
    }
    return reply;
  }

  private void record(Origin origin, ApiRequest request, Outcome outcome, String reason) {
    audit.record(origin, Action.REQUEST, outcome, "", shown(request), reason);
  }

  private static Origin origin(String principal, ApiRequest request) {
    return new Origin(principal, request.client(), request.headers().get("User-Agent").orElse(""));
  }

  private static String shown(ApiRequest request) {
    return request.method() + " " + request.url().getRawPath();
  }

  private static ApiReply unauthorized(
      HttpApi api, ApiRequest request, String code, String problem) {
    return ApiReply.error(401, code, problem + " `tarn connect` or `tarn access token` gives one.")
        .withHeader("WWW-Authenticate", api.challenge(request));
  }
}
