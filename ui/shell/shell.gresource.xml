<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/app/deltagrind/Deltagrind">
    <!-- AdwApplication loads the style and the icons from these paths. -->
    <file alias="style.css">shell/style.css</file>
    <file>icons/scalable/apps/app.deltagrind.Deltagrind.svg</file>
    <file>shell/drop-area.ui</file>
    <file>shell/help.ui</file>
    <file>shell/reload-bar.ui</file>
    <file>shell/shortcuts.ui</file>
    <file>shell/start-page.ui</file>
    <file>shell/window.ui</file>
  </gresource>
</gresources>
