<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>app.deltagrind.Deltagrind</id>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <name>Deltagrind</name>
  <summary>Find out why one run is slower</summary>
  <description>
    <p>
      Deltagrind compares two profiles of a program and names the functions in which the difference
      starts. It reads the output of Callgrind, Cachegrind, Xdebug and perf.
    </p>
    <ul>
      <li>Pairs functions even where the compiler has renamed, cloned or inlined them</li>
      <li>Shows the change as a table, a treemap, a call graph, a flame graph and in the source</li>
      <li>Follows a function through a series of profiles</li>
      <li>Exports pictures and reports</li>
    </ul>
  </description>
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
</component>
