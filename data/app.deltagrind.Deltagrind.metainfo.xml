<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>app.deltagrind.Deltagrind</id>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <name>Deltagrind</name>
  <summary>Find out why one run is slower</summary>
  <description>
    <p>
      Deltagrind compares two profiles or two git revisions, and leads from the difference in cost
      to the edit and the commit that caused it. It reads the output of Callgrind, Cachegrind, perf,
      pprof and other profilers.
    </p>
    <ul>
      <li>Pairs functions even where the compiler has renamed, cloned or inlined them</li>
      <li>Shows the change as a table, a treemap, a call graph, a flame graph and in the source</li>
      <li>Follows a function through a series of profiles</li>
      <li>Exports pictures and reports</li>
    </ul>
  </description>
  <developer_name>The Deltagrind authors</developer_name>
  <url type="homepage">@HOME_PAGE@</url>
  <screenshots>
    <screenshot type="default">
      <caption>Two profiles side by side, and why one is slower</caption>
      <image>@PICTURES@/window.png</image>
    </screenshot>
    <screenshot>
      <caption>The change as a flame graph</caption>
      <image>@PICTURES@/flame-graph.png</image>
    </screenshot>
    <screenshot>
      <caption>The change as a call graph</caption>
      <image>@PICTURES@/call-graph.png</image>
    </screenshot>
  </screenshots>
  <launchable type="desktop-id">app.deltagrind.Deltagrind.desktop</launchable>
  <translation type="gettext">deltagrind</translation>
  <provides>
    <binary>deltagrind</binary>
    <binary>deltagrind-cli</binary>
    <mediatype>application/x-kcachegrind</mediatype>
    <mediatype>application/x-deltagrind-workspace</mediatype>
  </provides>
  <recommends>
    <control>keyboard</control>
    <control>pointing</control>
  </recommends>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="0.2.0" date="2026-12-31">
      <description>
        <ul>
          <li>Builds and compares git revisions, and finds the commit that made a program slower</li>
          <li>Follows each finding to the edit that caused it</li>
          <li>Compares whole suites of benchmarks</li>
          <li>Reads the profiles of pprof, V8, speedscope, cProfile, Massif and DHAT</li>
          <li>Gives inlined functions rows of their own</li>
          <li>Adds call trees and cache miss rates</li>
          <li>Shows machine code by loop, with the instructions that each iteration takes</li>
        </ul>
      </description>
    </release>
    <release version="0.1.0" date="2026-12-25"/>
  </releases>
</component>
