<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <!-- The name that other viewers know these files by, so that a file manager offers them all. -->
  <mime-type type="application/x-kcachegrind">
    <comment>Callgrind profile</comment>
    <sub-class-of type="text/plain"/>
    <magic>
      <match type="string" offset="0" value="# callgrind format"/>
      <match type="string" offset="0" value="desc: I1 cache:"/>
    </magic>
    <!-- Ahead of "*.1" and the like, which a process id or a dump's number would match. -->
    <glob pattern="callgrind.out*" weight="60"/>
    <glob pattern="cachegrind.out*" weight="60"/>
    <!-- GLib tries no pattern once a plain suffix matches, and other types claim these three.
         With a second claim, the content decides. -->
    <glob pattern="*.123" weight="40"/>
    <glob pattern="*.602" weight="40"/>
    <glob pattern="*.669" weight="40"/>
    <glob pattern="*.callgrind"/>
    <glob pattern="*.cachegrind"/>
  </mime-type>
  <mime-type type="application/x-pprof">
    <comment>pprof profile</comment>
    <glob pattern="*.pprof"/>
    <glob pattern="*.pprof.gz"/>
  </mime-type>
  <mime-type type="application/x-cpuprofile">
    <comment>V8 CPU profile</comment>
    <sub-class-of type="application/json"/>
    <glob pattern="*.cpuprofile"/>
  </mime-type>
  <mime-type type="application/x-speedscope">
    <comment>speedscope profile</comment>
    <sub-class-of type="application/json"/>
    <glob pattern="*.speedscope.json"/>
  </mime-type>
  <mime-type type="application/x-pstats">
    <comment>cProfile statistics</comment>
    <glob pattern="*.pstats"/>
    <glob pattern="*.cprof"/>
  </mime-type>
  <mime-type type="application/x-valgrind-massif">
    <comment>Massif heap profile</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="massif.out*" weight="60"/>
    <glob pattern="*.massif"/>
  </mime-type>
  <mime-type type="application/x-valgrind-dhat">
    <comment>DHAT heap profile</comment>
    <sub-class-of type="application/json"/>
    <magic>
      <match type="string" offset="1:8" value="&quot;dhatFileVersion&quot;"/>
    </magic>
    <glob pattern="dhat.out*" weight="60"/>
    <glob pattern="dhat-heap.json"/>
    <glob pattern="*.dhat"/>
  </mime-type>
  <mime-type type="application/x-deltagrind-workspace">
    <comment>Deltagrind workspace</comment>
    <sub-class-of type="text/plain"/>
    <magic>
      <match type="string" offset="0" value="[Deltagrind Workspace]"/>
    </magic>
    <glob pattern="*.deltagrind"/>
  </mime-type>
</mime-info>
