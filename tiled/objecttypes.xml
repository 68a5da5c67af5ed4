<?xml version="1.0" encoding="UTF-8"?>
<!-- The project's classes, as Tiled 1.8 reads them. -->
<objecttypes>
 <objecttype name="land" color="#e8d8a8">
  <property name="height" type="string" default=""/>
  <property name="material" type="string" propertytype="Material" default="earth"/>
 </objecttype>
 <objecttype name="water" color="#4a8c9c"/>
 <objecttype name="ship" color="#e04e26">
  <property name="class" type="string" propertytype="ShipClass" default="sloop"/>
  <property name="crew" type="float" default="100"/>
  <property name="heading_deg" type="float" default="0"/>
  <property name="hull" type="float" default="100"/>
  <property name="rigging" type="float" default="100"/>
  <property name="team" type="string" default="red"/>
  <property name="under_way" type="bool" default="false"/>
 </objecttype>
 <objecttype name="wind" color="#ffffff">
  <property name="from_deg" type="float" default="0"/>
  <property name="shifts" type="string" default=""/>
  <property name="speed" type="float" default="8.0"/>
 </objecttype>
 <objecttype name="body" color="#a9794a">
  <property name="current" type="string" default=""/>
  <property name="material" type="string" propertytype="Material" default="wood"/>
  <property name="motion" type="string" propertytype="Motion" default="static"/>
  <property name="pickup" type="string" default=""/>
  <property name="role" type="string" propertytype="Role" default="solid"/>
  <property name="velocity" type="string" default=""/>
 </objecttype>
 <objecttype name="goal" color="#ffd24a">
  <property name="kind" type="string" propertytype="GoalKind" default="reach"/>
  <property name="ship" type="string" default=""/>
  <property name="team" type="string" default=""/>
  <property name="turns" type="int" default="5"/>
 </objecttype>
 <objecttype name="label" color="#ffffff"/>
</objecttypes>
