<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/app/deltagrind/Deltagrind/canvas">
    <file>canvas-pane.ui</file>
    <file>export-form.ui</file>
    <file>menus.ui</file>
  </gresource>
</gresources>
