<?xml version="1.0"?>
<!-- A small arm on a turntable, with a gripper whose second finger mirrors the first. -->
<robot name="arm">
  <material name="steel"><color rgba="0.35 0.38 0.42 1"/></material>
  <material name="orange"><color rgba="0.95 0.5 0.1 1"/></material>

  <link name="base">
    <inertial>
      <origin xyz="0 0 0.04"/><mass value="4"/>
      <inertia ixx="0.0121" ixy="0" ixz="0" iyy="0.0121" iyz="0" izz="0.02"/>
    </inertial>
    <collision><origin xyz="0 0 0.04"/><geometry><cylinder radius="0.1" length="0.08"/></geometry></collision>
    <visual>
      <origin xyz="0 0 0.04"/><geometry><cylinder radius="0.1" length="0.08"/></geometry><material name="steel"/>
    </visual>
  </link>

  <joint name="waist" type="continuous">
    <parent link="base"/><child link="turret"/><origin xyz="0 0 0.08"/><axis xyz="0 0 1"/>
    <limit effort="40" velocity="1.5"/>
  </joint>
  <link name="turret">
    <inertial>
      <origin xyz="0 0 0.08"/><mass value="1.5"/>
      <inertia ixx="0.0041" ixy="0" ixz="0" iyy="0.0041" iyz="0" izz="0.0019"/>
    </inertial>
    <collision><origin xyz="0 0 0.08"/><geometry><cylinder radius="0.05" length="0.16"/></geometry></collision>
    <visual>
      <origin xyz="0 0 0.08"/><geometry><cylinder radius="0.05" length="0.16"/></geometry><material name="orange"/>
    </visual>
  </link>

  <joint name="shoulder" type="revolute">
    <parent link="turret"/><child link="upper_arm"/><origin xyz="0 0 0.16"/><axis xyz="0 1 0"/>
    <limit lower="-1.6" upper="1.6" effort="40" velocity="1"/>
  </joint>
  <link name="upper_arm">
    <inertial>
      <origin xyz="0 0 0.15"/><mass value="1"/>
      <inertia ixx="0.008" ixy="0" ixz="0" iyy="0.008" iyz="0" izz="0.0006"/>
    </inertial>
    <collision><origin xyz="0 0 0.15"/><geometry><capsule radius="0.035" length="0.3"/></geometry></collision>
    <visual>
      <origin xyz="0 0 0.15"/><geometry><capsule radius="0.035" length="0.3"/></geometry><material name="steel"/>
    </visual>
  </link>

  <joint name="elbow" type="revolute">
    <parent link="upper_arm"/><child link="forearm"/><origin xyz="0 0 0.3"/><axis xyz="0 1 0"/>
    <limit lower="0.1" upper="2.6" effort="20" velocity="1.5"/>
    <dynamics damping="0.05"/>
  </joint>
  <link name="forearm">
    <inertial>
      <origin xyz="0 0 0.12"/><mass value="0.6"/>
      <inertia ixx="0.003" ixy="0" ixz="0" iyy="0.003" iyz="0" izz="0.0003"/>
    </inertial>
    <collision><origin xyz="0 0 0.11"/><geometry><capsule radius="0.028" length="0.22"/></geometry></collision>
    <visual>
      <origin xyz="0 0 0.11"/><geometry><capsule radius="0.028" length="0.22"/></geometry><material name="orange"/>
    </visual>
  </link>

  <joint name="wrist" type="fixed">
    <parent link="forearm"/><child link="palm"/><origin xyz="0 0 0.25"/>
  </joint>
  <link name="palm">
    <inertial>
      <mass value="0.2"/>
      <inertia ixx="0.00024" ixy="0" ixz="0" iyy="0.00004" iyz="0" izz="0.00026"/>
    </inertial>
    <collision><geometry><box size="0.04 0.12 0.02"/></geometry></collision>
    <visual><geometry><box size="0.04 0.12 0.02"/></geometry><material name="steel"/></visual>
  </link>

  <joint name="grip" type="prismatic">
    <parent link="palm"/><child link="left_finger"/><origin xyz="0 0.055 0.05"/><axis xyz="0 -1 0"/>
    <limit lower="0" upper="0.045" effort="15" velocity="0.1"/>
  </joint>
  <link name="left_finger">
    <contact><lateral_friction value="1.2"/></contact>
    <inertial>
      <mass value="0.05"/>
      <inertia ixx="0.000027" ixy="0" ixz="0" iyy="0.00003" iyz="0" izz="0.0000042"/>
    </inertial>
    <collision><geometry><box size="0.03 0.01 0.08"/></geometry></collision>
    <visual><geometry><box size="0.03 0.01 0.08"/></geometry><material name="orange"/></visual>
  </link>

  <joint name="other_grip" type="prismatic">
    <parent link="palm"/><child link="right_finger"/><origin xyz="0 -0.055 0.05"/><axis xyz="0 1 0"/>
    <limit lower="0" upper="0.045" effort="15" velocity="0.1"/>
    <mimic joint="grip"/>
  </joint>
  <link name="right_finger">
    <contact><lateral_friction value="1.2"/></contact>
    <inertial>
      <mass value="0.05"/>
      <inertia ixx="0.000027" ixy="0" ixz="0" iyy="0.00003" iyz="0" izz="0.0000042"/>
    </inertial>
    <collision><geometry><box size="0.03 0.01 0.08"/></geometry></collision>
    <visual><geometry><box size="0.03 0.01 0.08"/></geometry><material name="orange"/></visual>
  </link>

  <joint name="tool_joint" type="fixed">
    <parent link="palm"/><child link="tool"/><origin xyz="0 0 0.07"/>
  </joint>
  <link name="tool"/>
</robot>
