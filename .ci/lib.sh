# Shared by the scripts beside it.

cache=${XDG_CACHE_HOME:-$HOME/.cache}/timemacro

# test_engine PATTERN [VITEST OPTION…]
test_engine() {
  npx vitest run test/sql/engines.test.ts --testNamePattern "$@"
}

# Sets spark_python and spark_home.
install_pyspark() {
  local prefix=${TIMEMACRO_SPARK_ENV:-$cache/spark}
  spark_python=$prefix/bin/python
  [ -x "$spark_python" ] || micromamba create --yes --prefix "$prefix" --channel conda-forge 'pyspark=4.1'
  spark_home=$("$spark_python" -c 'import pyspark; print(*pyspark.__path__)')
}

# debian_jars PACKAGE:JAR…: prints a class path, or fails with the packages to install.
debian_jars() {
  local each path=
  for each; do
    if [ ! -e "/usr/share/java/${each#*:}.jar" ]; then
      echo "First run: apt-get install ${*%:*}" >&2
      return 1
    fi
    path=$path:/usr/share/java/${each#*:}.jar
  done
  echo "${path#:}"
}

free_port() {
  node -e 'const server = net.createServer().listen(0, "127.0.0.1", () => {
    console.log(String(server.address().port));
    server.close();
  })'
}

# wait_for_log PID FILE TEXT: fails, and shows the log, if the server ends or takes three minutes.
wait_for_log() {
  for _ in {1..900}; do
    grep -qsF "$3" "$2" && return
    kill -0 "$1" 2>/dev/null || break
    sleep 0.2
  done
  cat "$2" >&2
  return 1
}
