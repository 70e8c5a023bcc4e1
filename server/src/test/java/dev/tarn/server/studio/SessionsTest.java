package dev.tarn.server.studio;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.connectors.http.Headers;
import dev.tarn.core.access.Authenticator;
import dev.tarn.core.access.Principals;
import dev.tarn.core.audit.AuditLog;
import dev.tarn.core.concurrent.Cancellation;
import dev.tarn.core.document.Json;
import dev.tarn.core.home.Home;
import dev.tarn.core.secret.Redactor;
import dev.tarn.core.state.StateStore;
import dev.tarn.core.time.VirtualClock;
import dev.tarn.server.ServerFolder;
import dev.tarn.server.Token;
import dev.tarn.server.http.ApiReply;
import dev.tarn.server.http.ApiRequest;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SessionsTest {
  private final VirtualClock clock = new VirtualClock(Instant.parse("2024-03-01T00:00:00Z"));

  @Test
  void aLinkLastsFiveMinutesAndASessionTwelveHoursOrUntilARestart(@TempDir Path folder)
      throws IOException {
    Home home = new Home(folder);
    Files.createDirectory(folder.resolve("server"));
    Token token = Token.of(new ServerFolder(home));
    try (StateStore state = new StateStore(home);
        AuditLog audit = new AuditLog(home, clock, new Redactor(), AuditLog.KEPT)) {
      Authenticator door = new Authenticator(new Principals(state, clock), token.text());
      Sessions sessions = new Sessions(door, token, audit, clock);
      String usedLate = SignInLink.code(token, clock.now());
      String usedInTime = SignInLink.code(token, clock.now());

      pass(Duration.ofSeconds(299));
      String key = Json.parse(signIn(sessions, usedInTime).body()).required("key").asText();
      pass(Duration.ofSeconds(2));
      assertThat(signIn(sessions, usedLate).status()).isEqualTo(401);

      pass(Duration.ofHours(12).minusSeconds(3));
      assertThat(sessions.find(key)).isPresent();
      assertThat(new Sessions(door, token, audit, clock).find(key)).isEmpty();
      pass(Duration.ofSeconds(2));
      assertThat(sessions.find(key)).isEmpty();
    }
  }

  private void pass(Duration time) {
    clock.during(
        () -> {
          clock.sleep(time, new Cancellation());
          return time;
        });
  }

  private static ApiReply signIn(Sessions sessions, String link) {
    byte[] body = Json.write(Json.object().put("link", link)).getBytes(UTF_8);
    return sessions.start(
        new Call(
            new ApiRequest(
                "POST",
                URI.create("/studio/api/sign-in"),
                Headers.NONE,
                new ByteArrayInputStream(body),
                "127.0.0.1")));
  }
}
