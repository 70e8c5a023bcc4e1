package dev.tarn.streams.hub.broker;

import dev.tarn.core.text.Hashes;
import dev.tarn.streams.hub.ConnectionString;
import dev.tarn.streams.hub.HubKey;
import java.util.List;
import java.util.Map;
import javax.security.auth.callback.Callback;
import javax.security.auth.callback.NameCallback;
import javax.security.auth.login.AppConfigurationEntry;
import org.apache.kafka.common.security.auth.AuthenticateCallbackHandler;
import org.apache.kafka.common.security.plain.PlainAuthenticateCallback;

/** Checks a listener's SASL PLAIN passwords. Kafka makes it by name. */
public final class SignIn implements AuthenticateCallbackHandler {
  static final String OWN_USER = "tarn";
  static final String KEY = "key";

  private Map<String, ?> options = Map.of();

  @Override
  public void configure(
      Map<String, ?> configs, String mechanism, List<AppConfigurationEntry> entries) {
    options = entries.get(0).getOptions();
  }

  @Override
  public void handle(Callback[] callbacks) {
    String user = "";
    for (Callback callback : callbacks) {
      if (callback instanceof NameCallback name) {
        user = name.getDefaultName();
      } else if (callback instanceof PlainAuthenticateCallback plain) {
        plain.authenticated(admits(user, new String(plain.password())));
      }
    }
  }

  private boolean admits(String user, String password) {
    if (options.get(KEY) instanceof String key) {
      return user.equals(ConnectionString.KAFKA_USER)
          && new HubKey(key).isIn(new ConnectionString(password));
    }
    return user.equals(OWN_USER)
        && options.get("password") instanceof String own
        && Hashes.same(password, own);
  }

  @Override
  public void close() {}
}
