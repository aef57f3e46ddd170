"""The laptop side of FUSS. Its public interface is the `fuss` command and `fuss_tools.api`."""
