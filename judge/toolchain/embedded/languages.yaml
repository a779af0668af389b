# The language table. docs/language-keys.md describes each key.
c:
  name: C
  extensions: .c
  tool: gcc cc clang
  linkers:
    # With its code and constants in one segment, a program starts with fewer page faults.
    - [-fuse-ld=mold, "-Wl,--no-rosegment"]
    - -fuse-ld=gold
  depends_on: /usr/bin/ld.mold /usr/bin/ld.gold /usr/bin/gcc
  readable: "{prefix}/*-linux-gnu"
  environment: CCACHE_DISABLE=1
  flags: -std=gnu17
  # Without these, GCC spends a sixth of its time on the standard headers' bookkeeping.
  flags_if_accepted: -ftrack-macro-expansion=0 --param=ggc-min-heapsize=262144
  plain_flags: -O2 -static -s
  checked_flags:
    - -O0 -g -fsanitize=address,undefined -fno-sanitize-recover=all
    - -D_GLIBCXX_DEBUG -Wuninitialized
  compile:
    - "{tool} {flags} {warm} -pipe -DONLINE_JUDGE -iquote . -idirafter ."
    - "{linker} -Wl,--build-id=none {sources} -o {out}/program -lm"
  run: "{out}/program"
  # With -MF and several sources, each list would replace the one before. So GCC is asked through
  # the environment, which makes it append, and Clang writes to its output.
  listing_flags:
    - [-fpch-deps, "-Wl,--dependency-file={library_list}"]
    - [-MD, -MF, "-", "-Wl,--dependency-file={library_list}"]
  listing_environment: SUNPRO_DEPENDENCIES={header_list}
  header_folders:
    - /bin/sh -c
    - |
      for language in c c++; do "$0" "$@" -E -v -x $language /dev/null 2>&1 >/dev/null; done |
        sed -n -e 's/^ignoring nonexistent directory "\(.*\)"$/\1/p' \
          -e '/search starts here:$/,/^End of search list/s/^ //p'
    - "{tool} {flags}"
  library_folders:
    - /bin/sh -c
    - |
      "$0" "$@" -print-search-dirs | sed -n 's/^libraries: =//p' | tr : '\n'
      echo /usr/local/lib
    - "{tool} {flags}"
  trial: |
    #include <stdio.h>
    int main(void) { int n; return scanf("%d", &n) != 1 || printf("%d\n", n + 1) < 0; }

cpp:
  like: c
  name: C++
  extensions: .cpp .cc .cxx .c++ .C
  tool: g++ c++ clang++
  flags: -std=gnu++20
  precompile: -DONLINE_JUDGE
  warm_options: -isystem {warm_folder}
  out_of_memory: std::bad_alloc

cpp11: {like: cpp, name: C++11, family: cpp, flags: -std=gnu++11}
cpp14: {like: cpp, name: C++14, family: cpp, flags: -std=gnu++14}
cpp17: {like: cpp, name: C++17, family: cpp, flags: -std=gnu++17}
cpp23: {like: cpp, name: C++23, family: cpp, flags: -std=gnu++2b}

python3:
  name: Python 3
  extensions: .py .py3
  shebang: python
  tool: python3
  locate:
    - "{tool} -I -c"
    - |
      import sys
      print(sys.executable, sys.prefix, sys.base_prefix, sep="\n")
  depends_on: $PYENV_VERSION $PYENV_ROOT/version ~/.pyenv/version ~/.tool-versions
  readable: "{prefix}/pyvenv.cfg"
  package_folders: "{prefix}/lib/py*/*-packages {prefix}/local/lib/py*/*-packages"
  list_packages:
    - "{tool} -B -c"
    - |
      import glob, importlib.util, os, site, sys
      def children(folder, pattern):
          return glob.glob(os.path.join(glob.escape(folder), pattern))
      def lines(name):
          return open(name, errors="replace").read().splitlines() if os.path.isfile(name) else []
      folders = sys.path[1:]
      if site.ENABLE_USER_SITE:
          folders.append(site.getusersitepackages())
      # Debian's is a link to a file in /etc.
      customize = getattr(sys.modules.get("sitecustomize"), "__file__", None)
      if customize:
          folders.append(os.path.realpath(customize))
      for folder in site.getsitepackages() + folders:
          # A folder that a .pth file names may be made later.
          for line in sum(map(lines, children(folder, "*.pth")), []):
              if line.startswith("/"):
                  folders.append(line.rstrip())
          # An editable install may be reached through a finder of its own.
          for origin in children(folder, "*.dist-info/direct_url.json"):
              if '"editable"' in "".join(lines(origin)):
                  for name in lines(os.path.join(os.path.dirname(origin), "top_level.txt")):
                      spec = name.isidentifier() and importlib.util.find_spec(name)
                      if spec:
                          folders += spec.submodule_search_locations or [spec.origin]
      print(*dict.fromkeys(folders), sep="\n")
  environment: PYTHONHASHSEED=0 OPENBLAS_NUM_THREADS=1 PYTHONUSERBASE={home}/.local
  entry: file
  utf8_only: true
  # An error in a file that nothing imports would not stop the program in a shell.
  compile:
    - "{tool} -I -S -X utf8 -c"
    - |
      import _ast, sys
      sys.tracebacklimit = 0
      waiting = [sys.argv[1]]
      for name in waiting:
          text, folder = open(name, "rb").read(), waiting[0][:waiting[0].rfind("/") + 1]
          compile(text, name, "exec")
          if b"import" not in text or len(sys.argv) == 3:
              continue
          for statement in compile(text, name, "exec", _ast.PyCF_ONLY_AST).body:
              modules = []
              if isinstance(statement, _ast.Import):
                  modules = [alias.name for alias in statement.names]
              if isinstance(statement, _ast.ImportFrom) and not statement.level:
                  modules = [statement.module]
              files = [folder + module.replace(".", "/") + ".py" for module in modules]
              waiting += [file for file in files if file in sys.argv[2:] and file not in waiting]
    - "{entry} {sources}"
  checks_syntax_only: true
  run: "{tool} -B -X utf8 {files}/{entry}"
  warm_server: python
  warm_server_forks: true
  warm_compile:
    - "{tool} -I -c"
    - |
      import py_compile, sys
      for name in sys.argv[2:]:
          py_compile.compile(name, sys.argv[1] + "/" + name + "c", doraise=True)
    - "{out} {sources}"
  warm_start: -S {server_out}/warm_start.pyc {role} {imports}
  fresh_if:
    # It looks at what is loaded, or changes how things are.
    - \.modules\b|from\s+sys\s+import.*modules|meta_path|path_importer_cache|__subclasses__
    - sys\.path\s*(=|\[|\.(insert|clear|remove|pop))|__import__\s*=|open\(.*\.py["']
    - environ\[.*\]\s*=[^=]|environ\s*\|=|environ\.(update|setdefault)|putenv
    - setrecursionlimit\(\d\d?\)|collections\.abc\.
    # It looks at its memory or its processes.
    - gc\.(get_|freeze|callbacks)|getallocatedblocks|tracemalloc|getrusage
    - RLIMIT_(AS|CPU|DATA|NPROC)|os\.wait|\bwait(pid|id|3|4)\b|native_id|/proc/
    # It may act after its end.
    - weakref|ctypes|cffi|addaudithook|settrace|setprofile|\bpdb\b|breakpoint\(
  out_of_memory: MemoryError
  trial: print(int(input()) + 1)

pypy3:
  like: python3
  name: PyPy 3
  family: python3
  tool: pypy3
  warm_server:
  # PyPy sizes its young generation by the processor's cache, which can be hundreds of megabytes.
  environment: PYPY_GC_NURSERY=4MB

python2:
  like: python3
  name: Python 2
  extensions: .py2 .py
  tool: python2 python2.7
  locate:
    - "{tool} -E -c"
    - |
      import sys
      print sys.executable + "\n" + sys.prefix
  list_packages:
    - "{tool} -B -c"
    - |
      import sys
      print "\n".join(sys.path)
  utf8_only: false
  compile:
    - "{tool} -E -S -c"
    - |
      import sys
      sys.tracebacklimit = 0
      compile(open(sys.argv[1], "rU").read(), sys.argv[1], "exec")
    - "{entry}"
  checks_syntax_only: true
  run: "{tool} -B {files}/{entry}"

java:
  name: Java
  extensions: .java
  tool: javac
  version: "{prefix}/bin/java --version"
  readable: "{prefix}/conf {prefix}/release /etc/java*"
  entry: java_class
  utf8_only: true
  flags: -encoding UTF-8 -proc:none -nowarn -XDstringConcat=inline
  compile:
    - "{prefix}/bin/java {options} {warm} -Xss64m"
    - com.sun.tools.javac.Main {flags} -d {out} {sources}
  compile_server:
    - "{prefix}/bin/java {options} {warm} -XX:TieredStopAtLevel=1 -Xss64m"
    - -cp {server_out} CompileServer
  run: "{prefix}/bin/java {options} {warm} -Xss{memory<1024}m -cp {out}:{files} {entry}"
  warm_server: java
  # Exceptions that earlier cases threw often must keep their messages and stack traces.
  warm_start: -XX:-OmitStackTraceInFastThrow -cp {server_out} WarmStart {class_path}
  # The heap leaves room for the JVM itself, so that garbage is collected before the limit is met.
  options:
    - -XX:+UnlockDiagnosticVMOptions -XX:+IgnoreUnrecognizedVMOptions -XX:ArchiveRelocationMode=0
    - -XX:-UsePerfData -XX:-UseContainerSupport -Xrs -Xlog:disable -XX:+DisplayVMOutputToStderr
    - -XX:+DisableAttachMechanism -XX:-UseNotificationThread
    - -Duser.language=en -Duser.country=US -Duser.home={scratch}
    - -Dfile.encoding=UTF-8 -Dstdout.encoding=UTF-8 -Dstderr.encoding=UTF-8
    - -DONLINE_JUDGE=true -Xmx{memory-36>8}m
  # The serial collector takes half of G1's time on a busy heap, but only G1 starts from an
  # archived one, which saves a third of a short run.
  full_options: -XX:+UseSerialGC -Xms{memory/8>8}m -Xmn{memory/16>2<64}m
  brief_options:
    - -XX:+UseG1GC -XX:ParallelGCThreads=1 -XX:ConcGCThreads=1 -XX:G1ConcRefinementThreads=1
    - -XX:TieredStopAtLevel=1 -Xms{memory/16>8}m
  # An archive of the classes that javac and typical solutions load, already parsed and verified.
  warm_up:
    - /bin/sh -ec
    - |
      "$0" -XX:DumpLoadedClassList=a com.sun.tools.javac.Main "$@" -d . Typical.java
      "$0" -XX:DumpLoadedClassList=b -Duser.language=en -Duser.country=US Typical
      sed -e '/Typical/d' -e 's/ id: .*//' a b | sort -u >classes
      "$0" -Xshare:dump -XX:+UseG1GC -Xmx128m -XX:SharedClassListFile=classes \
        -XX:SharedArchiveFile={out}/classes.jsa
    - "{prefix}/bin/java {flags}"
  # The same for a test framework.
  warm_up_jars:
    - /bin/sh -ec
    - |
      jars=$1 entry=$2 usual=$3; shift 3
      "$0" "$@" -XX:DumpLoadedClassList=a -cp "$jars" "$entry"
      cat a "$usual" | sed 's/ id: .*//' | sort -u >classes
      "$0" -Xshare:dump -XX:+UseG1GC -Xmx128m -XX:SharedClassListFile=classes \
        -XX:SharedArchiveFile={out}/classes.jsa -cp "$jars"
    - "{prefix}/bin/java {class_path} {entry} {prefix}/lib/classlist {options}"
  warm_options: -XX:SharedArchiveFile={warm_folder}/classes.jsa
  out_of_memory: java.lang.OutOfMemoryError
  trial: |
    class Main {
      public static void main(String[] arguments) {
        System.out.println(new java.util.Scanner(System.in).nextInt() + 1);
      }
    }

kotlin:
  like: java
  name: Kotlin
  extensions: .kt
  needs: java
  tool: kotlinc
  version: env CONDA_PREFIX={prefix} {tool} -version
  readable: "{prefix}/build.txt"
  entry: kotlin_class
  environment: JAVA_HOME={host_prefix} CONDA_PREFIX={prefix}
  flags: -nowarn -include-runtime
  compile:
    - "{tool} -J-XX:+UseSerialGC -J-XX:-UsePerfData -J-XX:TieredStopAtLevel=1"
    # Older versions pass options about which the JVM would warn, ahead of any compile error.
    - -J-XX:-PrintWarnings
    - -J-Xmx{memory-256>256}m -J-Djava.io.tmpdir={scratch} {flags} {sources} -d {out}/program.jar
  run: "{host_prefix}/bin/java {options} -Xss{memory<1024}m -cp {out}/program.jar:{files} {entry}"
  warm_up:
  warm_up_jars:
  trial: fun main() = println(readLine()!!.toInt() + 1)

rust:
  name: Rust
  extensions: .rs
  tool: rustc
  locate: "{tool} --print sysroot"
  depends_on: $RUSTUP_TOOLCHAIN $RUSTUP_HOME/settings.toml ~/.rustup/settings.toml
  entry: file
  utf8_only: true
  flags: --edition=2021 -O -Ctarget-feature=+crt-static -Cstrip=debuginfo
  compile: "{tool} {flags} --cfg ONLINE_JUDGE --crate-name main {entry} -o {out}/program"
  run: "{out}/program"
  out_of_memory: memory allocation of
  trial: |
    fn main() {
        let line = std::io::stdin().lines().next().unwrap().unwrap();
        println!("{}", line.parse::<i32>().unwrap() + 1);
    }

go:
  name: Go
  extensions: .go
  tool: go
  locate: "{tool} env GOROOT"
  version: "{tool} version"
  readable: "{prefix}/src {prefix}/pkg {prefix}/go.env {prefix}/VERSION"
  utf8_only: true
  environment: GOCACHE={scratch}/.cache GOTOOLCHAIN=local CGO_ENABLED=0 GOMEMLIMIT={memory*7/8}MiB
  # Go reads meaning into file names, and into a go.mod in its folder for temporary files.
  compile:
    - /bin/sh -ec
    - |
      [ ! -d "$1" ] || { cp -rs "$1" .cache; shift; }
      mkdir .main .tmp
      for file; do n=$((n + 1)); { echo "//line ${file##*/}:1"; cat "$file"; } >.main/$n.go; done
      cd .main
      TMPDIR=$HOME/.tmp exec "$0" build -tags ONLINE_JUDGE -o ../{out}/program *.go
    - "{tool} {warm} {sources}"
  warm_up:
    - /bin/sh -ec
    - |
      "$0" build -tags ONLINE_JUDGE "$@"
      rm -f .cache/trim.txt
      cp -r .cache/. {out}
    - "{tool} bufio container/heap container/list fmt math/big math/rand os sort strconv strings"
  warm_options: "{warm_folder}"
  run: "{out}/program"
  out_of_memory: "runtime: out of memory"
  trial: |
    package main
    import "fmt"
    func main() { var n int; fmt.Scan(&n); fmt.Println(n + 1) }

javascript:
  name: JavaScript
  extensions: .js .mjs .cjs
  tool: node nodejs
  locate: "{tool} -p process.execPath"
  environment: OPENSSL_CONF=/dev/null
  entry: file
  list_packages:
    - "{tool} -p"
    - |
      require.resolve.paths("any").join("\n")
  compile: "{tool} --check {entry}"
  checks_syntax_only: true
  run:
    - "{tool} --max-old-space-size={memory-48>16} --max-semi-space-size={memory/32<16}"
    - --stack-size={memory*900<1000000} {files}/{entry}
  out_of_memory: [JavaScript heap out of memory, Array buffer allocation failed]
  trial: console.log(Number(require("fs").readFileSync(0, "utf8")) + 1);

csharp:
  name: C#
  extensions: .cs
  tool: mcs
  readable: /etc/mono {prefix}/etc/mono
  environment: MONO_DISABLE_SHARED_AREA=1 MONO_DEBUG=no-gdb-backtrace MONO_LOG_DEST=/dev/null
  flags: -optimize+ -unsafe -codepage:utf8 -r:System.Numerics
  compile: "{tool} {flags} -define:ONLINE_JUDGE {sources} -out:{out}/program.exe"
  run: "{prefix}/bin/mono {out}/program.exe"
  out_of_memory: System.OutOfMemoryException
  trial: |
    class Next {
      static void Main() { System.Console.WriteLine(int.Parse(System.Console.ReadLine()) + 1); }
    }

bash:
  name: Bash
  extensions: .sh
  shebang: sh
  tool: bash
  entry: file
  list_packages: /usr/bin/printf %s\n /usr/local/bin /usr/bin
  # A check runs nothing, so it would not see the script turn this option on.
  compile: "{tool} -O extglob -n {entry}"
  checks_syntax_only: true
  run: "{tool} {files}/{entry}"
  trial: read -r n; echo $((n + 1))
