#include "readers/sampled/frame-spellings.h"

#define HEX "[[:xdigit:]]"
#define LINE ":(?<line>\\d+)"
#define V8_TIER "^(?:(?:JS|LazyCompile|Function|InterpretedFunction|Script|Eval):[~^+*]?|[~^*])'?"
/* V8 gives the line that a function starts on, not the one that is running. */
#define V8_PLACE " (?<file>(?:/|file:|[A-Z]:\\\\).*?|\\S+?):(?<start>\\d+)(?::\\d+)?$"
#define END_OF_FRAME "(?:;|$)"

const DgSpelling dg_frame_decorations[] = {
  /* Kernel, inlined, compiled or interpreted: FlameGraph, async-profiler, bcc. */
  { "_[", "_\\[[kij01]\\]$", "" },
  /* Offsets: perf, DTrace and bcc in hexadecimal, bpftrace in decimal. */
  { "+", "(?<=.)(?:\\+0x" HEX "+(?:/0x" HEX "+)?|\\+\\d+| \\+ \\d+)(?= [[(]|$)", "" },
  /* Code without a symbol, and the map of a JIT in place of one. */
  { "0x", "^0x" HEX "{6,}(?: \\(.*\\))?$", "[unknown]" },
  { ">]", " <" HEX "+>(?=\\]$)", "" },
  { "[perf-", "^\\[perf\\K-\\d+(?=\\.map)", "" },
  { "[jitted-", "^\\[jitted\\K-\\d+-\\d+(?=\\.so)", "" },
  /* .NET's tiers, stubs and compiled expressions. */
  { "]", " ?\\[(?:PreJIT|(?:Quick|MinOpt)Jitted|(?:Optimized|InstrumentedTier)\\w*)\\]$", "" },
  { "stub<", "^stub\\K<\\d+>", "" },
  { "lambda_method", "lambda_method\\K\\d+", "" },
  /* The JVM's generated classes: lambdas, hidden classes, proxies and accessors. */
  { "$Lambda", "\\$\\$Lambda\\K(?:\\$\\d+)?(?:[/.+](?:0x" HEX "+|\\d+))*", "" },
  { "LambdaForm$", "LambdaForm\\$[A-Z]+\\K\\d*(?:[/.+](?:0x" HEX "+|\\d+))*", "" },
  { "0x", "(?<=\\w)[/.+]0x" HEX "{8,}(?=[.:;])", "" },
  { "$Proxy", "(?:\\$Proxy|jdk[./]proxy)\\K\\d+", "" },
  { "Accessor", "Generated\\w{1,40}Accessor\\K\\d+", "" },
  { "CGLIB$$", "CGLIB\\K\\$\\$" HEX "+\\b", "" },
  { "$", "\\$(?:ByteBuddy|HibernateProxy|MockitoMock)\\K\\$\\w+", "" },
  /* Ruby: the templates of Rails and Tilt, and classes without a name. */
  { "__", "(?<=[a-z])__+\\d{6,}(?:_+\\d+)+\\b", "" },
  { "__tilt_", "__tilt\\K_\\d+", "" },
  { ":0x", ":0x" HEX "{8,}(?=[> ])", "" },
  { 0 },
};

const DgSpelling dg_frame_locations[] = {
  /* V8: "JS:*render /app/view.js:61:16". Only their lines tell nameless functions apart. */
  { " ", V8_TIER V8_PLACE, "(anonymous):\\g<start>" },
  { " ", V8_TIER "(?<name>.+?)" V8_PLACE, "\\g<name>" },
  { ":", "^(?:JS|LazyCompile|InterpretedFunction):[~^+*]?'?(?=.)", "" },
  /* py-spy: "work (app.py:12)", "work (app.py)". The JVM: "App.work(App.java:12)". */
  { " (", "(?<=.) \\((?<file>(?:[^()]|\\([^()]*+\\))+?)" LINE "(?::\\d+)?\\)$", "" },
  { ".py)", "(?<=.) \\((?<file>(?:[^()]|\\([^()]*+\\))+\\.py)\\)$", "" },
  { ")", "(?<=\\w)\\((?<file>\\w+\\.\\w+)" LINE "\\)$", "" },
  /* rbspy: "work - app.rb:12". Pyroscope: "app.rb:12 - work". */
  { " - ", "(?<=.) - (?<file>.+)" LINE "$", "" },
  { " - ", "(?<=.) - (?:(?<file>.+\\.rb)|\\(?unknown\\)?)$", "" },
  { " - ", "^(?<file>\\S+)" LINE " - (?=.)", "" },
  /* Austin: "app.py:work:12". FlameGraph with --srcline: "work:app.c:12". */
  { ":", "^(?<file>.*\\.py\\w?|/[^:]*|<[^>]*>|kernel):(?<name>[^:\\d][^:]*)" LINE "$",
    "\\g<name>" },
  { ":", "(?<=[^:])[: ](?<file>[^: ]+\\.\\w+)" LINE "$", "" },
  /* async-profiler's converter with --lines: "App.work:12". */
  { ":", "^[^ ]*[^ :\\d]\\d*\\K" LINE "$", "" },
  { 0 },
};

const DgSpelling dg_object_decorations[] = {
  { "perf-", "\\bperf\\K-\\d+(?=\\.map$)", "" },
  /* perf inject --jit also names the folder after the run. */
  { "jitted-", "^(?:.*/)?jitted-\\d+-\\d+\\.so$", "jitted.so" },
  { 0 },
};

const DgSpelling dg_thread_frames[] = {
  /* async-profiler */
  { "[", "^\\[(?:(?<command>[^;]*) )?tid=(?<thread>\\d+)\\]" END_OF_FRAME, "" },
  /* Austin, with the interpreter before the thread. */
  { "P", "^P(?<pid>\\d+);T(?:" HEX "+:)?(?<thread>(?:0x)?" HEX "+)" END_OF_FRAME, "" },
  /* py-spy has a frame for each ancestor, and the command line can hold semicolons. */
  { "process ", "^(?:process (?<pid>\\d+):\".*?\"(?: \\(:?0?\\))?" END_OF_FRAME ")+", "" },
  /* dotnet-trace and PerfView */
  { "Process",
    "^Process(?:32|64)? (?<command>[^;]*?) "
    "?\\((?<pid>\\d+)\\)[^;]*(?:;\\(Non-Activities\\);Threads)?" END_OF_FRAME,
    "" },
  /* py-spy's "thread (12): name", .NET's "Thread (12)", and "Thread 1234" or "tid:1234". */
  { "hread (",
    "^[Tt]hread \\((?<thread>(?:0[xX])?" HEX "+)\\)(?:: (?<command>[^;]*)|[^;]*)" END_OF_FRAME,
    "" },
  { "hread", "^[Tt]hread[ _-](?<thread>0x" HEX "+|\\d" HEX "{2,})(?: [^;]*)?" END_OF_FRAME, "" },
  { "tid", "^tid[:=](?<thread>\\d+)" END_OF_FRAME, "" },
  /* FlameGraph's --pid and --tid: "java-12/13". The command stays a frame, as it is without them.
   */
  { "-", "^[^; ]+\\K-(?<pid>\\d{3,}|\\?|\\d+(?=/))(?:/(?<thread>\\d+))?(?=;)", "" },
  { 0 },
};
