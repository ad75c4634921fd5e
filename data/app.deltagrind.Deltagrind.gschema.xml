<?xml version="1.0" encoding="UTF-8"?>
<schemalist>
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
    <key name="restore-tabs" type="b">
      <default>false</default>
      <summary>Open the last tabs again when started without files</summary>
    </key>
  </schema>
</schemalist>
