package dev.tarn.server.http;

import dev.tarn.connectors.http.HttpCall;
import dev.tarn.connectors.http.HttpReply;
import dev.tarn.connectors.http.OwnApis;
import dev.tarn.core.access.Actor;
import dev.tarn.core.error.TarnException;
import dev.tarn.core.secret.Redactor;
import dev.tarn.lake.blob.StorageException;
import dev.tarn.pipelines.queue.RunQueue;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Hands a request to the API that serves it, whether it came to a server or from a pipeline. */
public record Apis(List<HttpApi> all, Redactor redactor) implements OwnApis {
  /** Any token will do, since the pipeline already runs here. */
  @Override
  public HttpReply answer(HttpCall call) {
    byte[] body = call.body().getBytes(StandardCharsets.UTF_8);
    ApiRequest request =
        new ApiRequest(
                call.method(), call.url(), call.headers(), new ByteArrayInputStream(body), "")
            .by(() -> Actor.HOME_OWNER);
    ApiReply reply =
        find(request).token(request).isPresent()
            ? answer(request)
            : ApiReply.error(401, "AuthenticationFailed", "The request has no bearer token.");
    return new HttpReply(
        call, reply.status(), reply.headers(), reply.body(), HttpReply.Source.TARN);
  }

  /** Checks no role. */
  public ApiReply answer(ApiRequest request) {
    try {
      return find(request).answer(request);
    } catch (ApiException refusal) {
      return refusal.reply();
    } catch (TarnException failure) {
      return reply(failure);
    }
  }

  public HttpApi find(ApiRequest request) {
    return all.stream().filter(api -> api.serves(request)).findFirst().orElseGet(NoApi::new);
  }

  private ApiReply reply(TarnException failure) {
    String message = redactor.redact(String.valueOf(failure.getMessage()));
    if (failure.code().filter(RunQueue.FULL::equals).isPresent()) {
      return ApiReply.error(429, RunQueue.FULL, message);
    }
    if (failure instanceof StorageException refusal && refusal.status() == 403) {
      return ApiReply.error(403, "AuthorizationFailed", message);
    }
    // A disk or the state store is at fault then, and not the request.
    boolean ownFault = failure.kind() == TarnException.Kind.FAILED && failure.getCause() != null;
    return ownFault
        ? ApiReply.error(500, "InternalServerError", message)
        : ApiException.badRequest(message).reply();
  }

  private static final class NoApi implements HttpApi {
    @Override
    public boolean serves(ApiRequest request) {
      return true;
    }

    @Override
    public ApiReply answer(ApiRequest request) {
      throw ApiException.notFound("Tarn has no API at " + request.url().getRawPath() + ".");
    }
  }
}
