package dev.tarn.connectors.files;

import com.jcraft.jsch.HostKey;
import com.jcraft.jsch.HostKeyRepository;
import com.jcraft.jsch.UserInfo;
import dev.tarn.core.error.TarnException;
import dev.tarn.core.text.Hashes;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Accepts only the host key of one fingerprint, in Azure's form or in that of {@code ssh-keygen
 * -l}.
 */
final class HostKeyCheck implements HostKeyRepository {
  private static final Pattern MD5 = Pattern.compile("(?:\\p{XDigit}{2}:){15}\\p{XDigit}{2}");
  private static final Pattern SHA256 = Pattern.compile("[A-Za-z0-9+/]{43}");

  private final String wanted;
  private String offered = "";
  private boolean accepted;

  HostKeyCheck(String wanted) {
    this.wanted = wanted;
  }

  /**
   * The algorithms that make a server show the kind of key that the fingerprint names, if it names
   * one.
   */
  Optional<String> algorithms() {
    String lower = wanted.toLowerCase(Locale.ROOT);
    if (lower.matches("(?s)ssh-rsa .*|.*\\(rsa\\)")) {
      return Optional.of("rsa-sha2-512,rsa-sha2-256,ssh-rsa");
    }
    if (lower.matches("(?s)ecdsa-.*|.*\\(ecdsa\\)")) {
      return Optional.of("ecdsa-sha2-nistp256,ecdsa-sha2-nistp384,ecdsa-sha2-nistp521");
    }
    return Optional.empty();
  }

  /** Present if the server showed a key, and it was not the one. */
  Optional<TarnException> refusal(Login login) {
    if (accepted || offered.isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        TarnException.failed(
                "The server of the %s has the host key %s, and %s."
                    .formatted(
                        login,
                        offered,
                        wanted.isEmpty() ? "the service names none" : "the service names another"))
            .withRemedy("If the server's owner confirms it, put it in 'hostKeyFingerprint'.")
            .withCode("SftpFailedToConnectToSftpServer"));
  }

  @Override
  public int check(String host, byte[] key) {
    String sha256 =
        Base64.getEncoder().withoutPadding().encodeToString(Hashes.named("SHA-256").digest(key));
    String md5 = HexFormat.ofDelimiter(":").formatHex(Hashes.named("MD5").digest(key));
    offered = "SHA256:" + sha256;
    accepted =
        SHA256.matcher(wanted).results().anyMatch(it -> it.group().equals(sha256))
            || MD5.matcher(wanted).results().anyMatch(it -> it.group().equalsIgnoreCase(md5));
    return accepted ? OK : CHANGED;
  }

  @Override
  public void add(HostKey key, UserInfo user) {}

  @Override
  public void remove(String host, String type) {}

  @Override
  public void remove(String host, String type, byte[] key) {}

  @Override
  public String getKnownHostsRepositoryID() {
    return "the linked service";
  }

  @Override
  public HostKey[] getHostKey() {
    return new HostKey[0];
  }

  @Override
  public HostKey[] getHostKey(String host, String type) {
    return getHostKey();
  }
}
