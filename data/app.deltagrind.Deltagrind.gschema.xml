<?xml version="1.0" encoding="UTF-8"?>
<schemalist gettext-domain="deltagrind">
  <schema id="app.deltagrind.Deltagrind" path="/app/deltagrind/Deltagrind/">
    <key name="window-width" type="i">
      <range min="1" max="32767"/>
      <default>1280</default>
      <summary>Width of the window</summary>
    </key>
    <key name="window-height" type="i">
      <range min="1" max="32767"/>
      <default>860</default>
      <summary>Height of the window</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Whether the window is maximised</summary>
    </key>
    <key name="color-scheme" type="s">
      <choices>
        <choice value="system"/>
        <choice value="light"/>
        <choice value="dark"/>
      </choices>
      <default>"system"</default>
      <summary>Light or dark style</summary>
    </key>
    <key name="exact-numbers" type="b">
      <default>false</default>
      <summary>Show every digit of a cost</summary>
    </key>
    <key name="table-share" type="d">
      <range min="0" max="1"/>
      <default>0.5</default>
      <summary>The part of a comparison’s height that the first view takes above a second</summary>
    </key>
    <key name="view-share" type="d">
      <range min="0" max="1"/>
      <default>0.6</default>
      <summary>The part of a comparison’s width that the first view takes beside a second</summary>
    </key>
    <key name="sidebar-share" type="d">
      <range min="0" max="1"/>
      <default>0.26</default>
      <summary>The part of a comparison’s width that the sidebar takes</summary>
    </key>
    <key name="second-view" type="s">
      <choices>
        <choice value="automatic"/>
        <choice value="shown"/>
        <choice value="hidden"/>
      </choices>
      <default>"automatic"</default>
      <summary>Whether a comparison shows a second view</summary>
      <description>“automatic” shows it in a tall window.</description>
    </key>
    <key name="second-view-beside" type="b">
      <default>false</default>
      <summary>Put the second view beside the first, not under it</summary>
    </key>
    <key name="editor-command" type="s">
      <default>""</default>
      <summary>Command that opens a line of a source file</summary>
      <description>%f stands for the file, and %l for the line. If it is empty, the desktop’s editor is used.</description>
    </key>
    <key name="percent" type="b">
      <default>false</default>
      <summary>Show costs and changes in tables as percentages</summary>
    </key>
    <key name="column-inclusive" type="b">
      <default>true</default>
      <summary>Show the columns of inclusive costs</summary>
    </key>
    <key name="column-self" type="b">
      <default>true</default>
      <summary>Show the columns of self costs</summary>
    </key>
    <key name="column-calls" type="b">
      <default>true</default>
      <summary>Show the columns of call counts</summary>
    </key>
    <key name="column-per-call" type="b">
      <default>false</default>
      <summary>Show the columns of costs per call</summary>
    </key>
    <key name="column-file" type="b">
      <default>false</default>
      <summary>Show the column of source files</summary>
    </key>
    <key name="column-object" type="b">
      <default>false</default>
      <summary>Show the column of objects</summary>
    </key>
    <key name="column-events" type="as">
      <default>[]</default>
      <summary>The other events to show as columns</summary>
    </key>
    <key name="column-noise" type="b">
      <default>true</default>
      <summary>Show the columns of noise margins, where they are known</summary>
    </key>
    <key name="column-share" type="b">
      <default>false</default>
      <summary>Show the columns of changes of share</summary>
    </key>
    <key name="column-ratio" type="b">
      <default>false</default>
      <summary>Show the columns of ratios</summary>
    </key>
    <key name="column-weighted" type="b">
      <default>false</default>
      <summary>Show the columns of weighted differences</summary>
    </key>
    <key name="restore-tabs" type="b">
      <default>false</default>
      <summary>Open the last tabs again when started without files</summary>
    </key>
    <key name="record-one-command" type="b">
      <default>false</default>
      <summary>Record one command with two sets of options</summary>
    </key>
    <key name="record-before" type="s">
      <default>""</default>
      <summary>Command to record as Before</summary>
    </key>
    <key name="record-after" type="s">
      <default>""</default>
      <summary>Command to record as After</summary>
    </key>
    <key name="record-command" type="s">
      <default>""</default>
      <summary>Command to record with two sets of options</summary>
    </key>
    <key name="record-before-options" type="s">
      <default>""</default>
      <summary>Options to record as Before</summary>
    </key>
    <key name="record-after-options" type="s">
      <default>""</default>
      <summary>Options to record as After</summary>
    </key>
    <key name="record-folder" type="ay">
      <default>b""</default>
      <summary>Folder in which recorded commands run</summary>
    </key>
    <key name="record-function" type="s">
      <default>""</default>
      <summary>Function to collect inside</summary>
    </key>
    <key name="record-cache" type="b">
      <default>false</default>
      <summary>Simulate caches and branches</summary>
    </key>
    <key name="record-machine-code" type="b">
      <default>false</default>
      <summary>Record the cost of each instruction</summary>
    </key>
    <key name="record-recorder" type="s">
      <choices>
        <choice value="callgrind"/>
        <choice value="perf"/>
        <choice value="dhat"/>
      </choices>
      <default>"callgrind"</default>
      <summary>The tool that records</summary>
    </key>
    <key name="record-runs" type="i">
      <range min="1" max="100"/>
      <default>1</default>
      <summary>Runs to record of each side</summary>
    </key>
    <key name="record-children" type="b">
      <default>true</default>
      <summary>Record child processes too</summary>
    </key>
    <key name="record-allow-failure" type="b">
      <default>false</default>
      <summary>Keep the profile of a program that fails</summary>
    </key>
  </schema>
</schemalist>
